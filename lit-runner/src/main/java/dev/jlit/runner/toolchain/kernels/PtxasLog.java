package dev.jlit.runner.toolchain.kernels;

import dev.jlit.runner.result.Kernel;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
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

  private final List<KernelDraft> entries = new ArrayList<>();
  private final List<KernelDraft> others = new ArrayList<>();

  /** The entries that still wait for their figures. Only a parallel build has several. */
  private final List<KernelDraft> open = new ArrayList<>();

  private @Nullable KernelDraft described;

  void accept(String line) {
    if (line.contains(" bytes stack frame")) {
      Matcher frame = FRAME.matcher(line);
      if (described != null && described.stack == null && frame.find()) {
        described.stack = number(frame, 1);
        described.spills = new Kernel.Spills(number(frame, 2), number(frame, 3), null, null);
      }
    } else if (line.contains("ptxas")) {
      readMessage(line);
    }
  }

  private void readMessage(String line) {
    Matcher entry = ENTRY.matcher(line);
    Matcher properties = PROPERTIES.matcher(line);
    Matcher used = USED.matcher(line);
    if (entry.find()) {
      KernelDraft kernel = new KernelDraft(entry.group(1), entry.group(2));
      entries.add(kernel);
      open.add(kernel);
    } else if (properties.find()) {
      described = describedBy(properties.group(1));
    } else if (described != null && used.find()) {
      // "Used" names no kernel. Where the lines of two are mixed, it could be that of either.
      if (open.stream().allMatch(kernel -> kernel == described || kernel.stack == null)) {
        Matcher stack = WHOLE_STACK.matcher(line);
        Matcher shared = SHARED.matcher(line);
        described.registers = number(used, 1);
        described.stack = stack.find() ? Integer.valueOf(number(stack, 1)) : described.stack;
        described.shared = shared.find() ? number(shared, 1) : 0;
      }
      open.removeIf(kernel -> kernel.stack != null);
      described = null;
    }
  }

  private KernelDraft describedBy(String symbol) {
    for (KernelDraft kernel : open) {
      if (kernel.symbol.equals(symbol) && kernel.stack == null) {
        return kernel;
      }
    }
    KernelDraft function = new KernelDraft(symbol, null);
    others.add(function);
    return function;
  }

  /** An excerpt that names no entry may be about kernels, so all its functions count. */
  List<KernelDraft> kernels(OptionalInt blockSize) {
    entries.forEach(kernel -> kernel.occupancy = NvidiaOccupancy.of(kernel, blockSize));
    return entries.isEmpty() ? others : entries;
  }

  private static int number(Matcher match, int group) {
    return Integer.parseInt(match.group(group));
  }
}
