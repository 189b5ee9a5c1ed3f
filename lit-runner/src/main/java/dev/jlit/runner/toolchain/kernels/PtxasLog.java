package dev.jlit.runner.toolchain.kernels;

import dev.jlit.runner.result.Kernel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads what {@code ptxas -v} printed, among the other lines of a build's log. */
final class PtxasLog {
  private static final Pattern ENTRY =
      Pattern.compile("Compiling entry function '([^']+)' for '(\\w+)'");
  private static final Pattern PROPERTIES = Pattern.compile("Function properties for ([\\w$.]+)");
  private static final Pattern FRAME =
      Pattern.compile(
          "(\\d{1,9}) bytes stack frame, (\\d{1,9}) bytes spill stores, (\\d{1,9}) bytes spill loads");
  private static final Pattern USED = Pattern.compile("Used (\\d{1,9}) registers");
  private static final Pattern WHOLE_STACK = Pattern.compile("(\\d{1,9}) bytes cumulative stack");
  private static final Pattern SHARED = Pattern.compile("(\\d{1,9}) bytes smem");
  private static final Pattern UNBOUNDED =
      Pattern.compile("Stack size for entry function '([^']+)' cannot be statically determined");

  private final List<KernelDraft> entries = new ArrayList<>();
  private final List<KernelDraft> others = new ArrayList<>();
  private final Map<KernelDraft, CallFrames> calls = new HashMap<>();
  private final Set<String> unbounded = new HashSet<>();

  /** The entries that still wait for their properties. Only a parallel build has several. */
  private final List<KernelDraft> open = new ArrayList<>();

  private Compilation compilation = new Compilation();
  private final List<Compilation> compilations = new ArrayList<>(List.of(compilation));

  /** How many entries have begun their properties, and still wait for "Used". */
  private int waiting;

  /** The lines of figures name no kernel, so while two wait they could be those of either. */
  private boolean mixed;

  private @Nullable KernelDraft described;
  private @Nullable KernelDraft lastEntry;

  /** What one run of ptxas compiles. */
  private static final class Compilation {
    /** The entries whose stack, as given, has no function's frame in it. */
    final List<KernelDraft> withoutCalls = new ArrayList<>();

    /** Whether a function with a frame is compiled apart, so that any entry may call it. */
    boolean hasSharedFrame;
  }

  void accept(String line) {
    if (line.contains(" bytes stack frame")) {
      Matcher frame = FRAME.matcher(line);
      if (described != null && described.stack == null && !mixed && frame.find()) {
        readFrame(described, frame);
      }
    } else if (line.contains("ptxas") || line.contains("nvlink")) {
      readMessage(line);
    }
  }

  private void readFrame(KernelDraft function, Matcher frame) {
    int size = number(frame, 1);
    function.stack = size;
    function.spills = new Kernel.Spills(number(frame, 2), number(frame, 3), null, null);
    if (function == lastEntry) {
      calls.put(function, new CallFrames(size, 0, false));
    } else {
      // The functions that an entry calls are listed after it.
      calls.computeIfPresent(lastEntry, (entry, known) -> known.calling(size));
    }
  }

  private void readMessage(String line) {
    Matcher entry = ENTRY.matcher(line);
    Matcher properties = PROPERTIES.matcher(line);
    Matcher used = USED.matcher(line);
    Matcher warning = UNBOUNDED.matcher(line);
    if (entry.find()) {
      KernelDraft kernel = new KernelDraft(entry.group(1), entry.group(2));
      entries.add(kernel);
      open.add(kernel);
    } else if (properties.find()) {
      mixed |= waiting > 0;
      described = describedBy(properties.group(1));
    } else if (used.find()) {
      if (described != null && !mixed) {
        readUsage(described, number(used, 1), line);
      }
      waiting = Math.max(0, waiting - 1);
      mixed &= waiting > 0;
      described = null;
    } else if (warning.find()) {
      unbounded.add(warning.group(1));
    } else if (line.contains("Compile time") && described != null && described != lastEntry) {
      // A function with a time of its own is not a part of the entry before it.
      compilation.hasSharedFrame |= described.stack != null && described.stack > 0;
      calls.remove(lastEntry);
    } else if (line.contains(" bytes gmem") && line.contains("ptxas")) {
      compilation = new Compilation();
      compilations.add(compilation);
      lastEntry = null;
    }
  }

  private void readUsage(KernelDraft kernel, int registers, String line) {
    Matcher stack = WHOLE_STACK.matcher(line);
    Matcher shared = SHARED.matcher(line);
    kernel.registers = registers;
    kernel.shared = shared.find() ? number(shared, 1) : 0;
    if (stack.find()) {
      kernel.stack = number(stack, 1);
    } else {
      compilation.withoutCalls.add(kernel);
    }
  }

  private KernelDraft describedBy(String symbol) {
    for (KernelDraft kernel : open) {
      if (kernel.symbol.equals(symbol)) {
        open.remove(kernel);
        waiting++;
        lastEntry = kernel;
        return kernel;
      }
    }
    KernelDraft function = new KernelDraft(symbol, null);
    others.add(function);
    return function;
  }

  /** An excerpt that names no entry may be about kernels, so all its functions count. */
  List<KernelDraft> kernels(OptionalInt blockSize) {
    for (Compilation each : compilations) {
      each.withoutCalls.forEach(kernel -> kernel.dynamicStack |= each.hasSharedFrame);
    }
    for (KernelDraft kernel : entries) {
      // Only "Used" has the stack of the functions that it calls.
      kernel.stack = kernel.registers == null ? null : kernel.stack;
      kernel.dynamicStack |= unbounded.contains(kernel.symbol);
      calls.getOrDefault(kernel, CallFrames.NONE).correct(kernel);
      kernel.occupancy = NvidiaOccupancy.of(kernel, blockSize);
    }
    return entries.isEmpty() ? others : entries;
  }

  private static int number(Matcher match, int group) {
    return Integer.parseInt(match.group(group));
  }
}
