package dev.jlit.runner.os.warm;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The places where a loaded tool has noted its arguments, its environment and the end of its heap,
 * found by searching its writable memory. Each fork gets its own values there.
 */
final class StartupPointers {
  /** This bounds a holder's memory too. */
  private static final long MAX_WRITABLE_BYTES = 64L << 20;

  private static final int CHUNK_WORDS = 8 << 10;
  private static final int NEAR_WORDS = 32;
  private static final long STAND_IN_WORD = ToolKey.STAND_IN.charAt(0) * 0x0101010101010101L;

  private final Tracee holder;
  private final int argc;
  private final long argv;
  private final long envp;
  private final long heapEnd;
  private final List<Long> argcPlaces = new ArrayList<>();
  private final List<Long> argvPlaces = new ArrayList<>();
  private final List<Long> envpPlaces = new ArrayList<>();
  private final List<Long> heapEndPlaces = new ArrayList<>();
  private final long[] variables;
  private final List<Long> standIns = new ArrayList<>();
  private boolean environIsFound;

  StartupPointers(Tracee holder, long stackPointer, int argc, ToolKey key, long heapEnd)
      throws IOException {
    this.holder = holder;
    this.argc = argc;
    this.heapEnd = heapEnd;
    argv = stackPointer + NativeBlock.WORD;
    envp = argv + (argc + 1L) * NativeBlock.WORD;
    variables = holder.readWords(envp, key.environment().size() + 2);
    int index = 0;
    for (Map.Entry<String, String> variable : key.environment().entrySet()) {
      if (variable.getValue().equals(ToolKey.STAND_IN)) {
        standIns.add(variables[index] + variable.getKey().length() + 1);
      }
      index++;
    }
    searchMappings();
    if (!environIsFound) {
      throw new MustStartCold("it changes its environment as it loads");
    }
  }

  void redirect(MemoryWrites child, InitialStack stack, int newArgc, long newHeapEnd) {
    for (long place : argcPlaces) {
      child.addInt(place, newArgc);
    }
    set(child, argvPlaces, stack.argv());
    set(child, envpPlaces, stack.envp());
    set(child, heapEndPlaces, newHeapEnd);
  }

  private static void set(MemoryWrites child, List<Long> places, long value) {
    for (long place : places) {
      child.addWords(place, value);
    }
  }

  private void searchMappings() throws IOException {
    String program =
        String.valueOf(Files.readSymbolicLink(Path.of(holder.proc("exe"))).getFileName());
    long total = 0;
    for (Mapping mapping : Mapping.allOf(holder)) {
      // The loader keeps only the program's name, which stays valid.
      if (mapping.isWritable() && !mapping.owner().equals("[stack]") && !mapping.isOfLoader()) {
        total += mapping.bytes();
        if (total > MAX_WRITABLE_BYTES) {
          throw new MustStartCold("it takes too much memory to hold");
        }
        boolean inLibc = mapping.isOfLibc();
        int known = envpPlaces.size();
        search(mapping.start(), mapping.end(), inLibc);
        // The variable environ lies in one of these two. A library's own note of envp proves
        // nothing.
        environIsFound |=
            envpPlaces.size() > known && (inLibc || mapping.ownerName().equals(program));
      }
    }
  }

  private void search(long start, long end, boolean inLibc) throws IOException {
    for (long chunk = start; chunk < end; chunk += CHUNK_WORDS * NativeBlock.WORD) {
      long[] words =
          holder.readWords(chunk, (int) Math.min(CHUNK_WORDS, (end - chunk) / NativeBlock.WORD));
      for (int i = 0; i < words.length; i++) {
        long word = words[i];
        if (word == heapEnd || (word >= argv && word <= envp)) {
          note(chunk + (long) i * NativeBlock.WORD, word, inLibc);
        } else if (word == STAND_IN_WORD || (word > envp && standIns.contains(word))) {
          throw new MustStartCold("it keeps a variable of one test as it loads");
        } else if (word == variables[0]
            && word != 0
            && variables[1] != 0
            && i + 1 < words.length
            && words[i + 1] == variables[1]) {
          throw new MustStartCold("it changes its environment, or copies it, as it loads");
        }
      }
    }
  }

  private void note(long place, long word, boolean inLibc) throws IOException {
    if (word == envp) {
      envpPlaces.add(place);
    } else if (word == heapEnd) {
      heapEndPlaces.addAll(inLibc ? List.of(place) : List.of());
    } else if (word == argv && inLibc) {
      argvPlaces.add(place);
      argcPlaces.add(argcBeside(place));
    } else if (word == argv && !hasArgcNear(place)) {
      // Mostly a leftover: constructors are passed argv, and some store a register they never set.
      argvPlaces.add(place);
    } else {
      throw new MustStartCold("it keeps its arguments as it loads");
    }
  }

  private boolean hasArgcNear(long place) throws IOException {
    for (long word : holder.readWords(place - NEAR_WORDS * NativeBlock.WORD, 2 * NEAR_WORDS)) {
      if ((int) word == argc || word >>> Integer.SIZE == argc) {
        return true;
      }
    }
    return false;
  }

  /** glibc keeps the two side by side, for the libraries that are opened later. */
  private long argcBeside(long argvPlace) throws IOException {
    for (long place : new long[] {argvPlace + 8, argvPlace - 8, argvPlace - 4}) {
      if ((int) holder.readWords(place, 1)[0] == argc) {
        return place;
      }
    }
    throw new MustStartCold("its libc keeps its arguments in an unknown way");
  }
}
