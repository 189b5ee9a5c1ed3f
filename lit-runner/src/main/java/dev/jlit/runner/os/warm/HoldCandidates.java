package dev.jlit.runner.os.warm;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Tells which programs are worth holding: those that a run has started a few times, and that load
 * LLVM's shared libraries through glibc. It needs nothing native. Thread-safe.
 */
final class HoldCandidates {
  private static final int STARTS_BEFORE_LOOKING = 3;
  private static final int MAX_PROGRAMS = 4096;
  private static final int WORTHY = -1;
  private static final int UNWORTHY = -2;
  private static final List<String> LIBRARY_PREFIXES =
      List.of("libLLVM", "libclang-cpp", "libMLIR");

  /** How often each has been started, until it is judged. */
  private final Map<Path, Integer> programs = new HashMap<>();

  /** Counts a start of the program. */
  synchronized boolean includes(Path program) {
    if (programs.size() > MAX_PROGRAMS) {
      programs.clear();
    }
    int state = programs.getOrDefault(program, 0);
    if (state >= STARTS_BEFORE_LOOKING) {
      state = isWorthy(program) ? WORTHY : UNWORTHY;
    } else if (state >= 0) {
      state++;
    }
    programs.put(program, state);
    return state == WORTHY;
  }

  static boolean isWorthy(Path program) {
    ElfFile file = ElfFile.read(program);
    for (String library : file.libraries()) {
      for (String prefix : LIBRARY_PREFIXES) {
        if (library.startsWith(prefix)) {
          return file.loader().endsWith("/" + Registers.LOADER);
        }
      }
    }
    return false;
  }
}
