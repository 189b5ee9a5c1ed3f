package dev.jlit.runner.toolchain;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Finds the whole lines that are noise: clang's count of its messages, LLVM's timers, and the
 * offload bundler's figures, which depend on the hashes in what it packs. Other programs print such
 * figures as results, so they count as noise only in an output that has the tool's own heading.
 */
public final class NoiseLines {
  private static final Pattern MESSAGE_COUNT =
      Pattern.compile(
          "(?:\\d+ warnings? and )?\\d+ (?:error|warning)s? generated(?: when compiling for \\S+)?\\.");

  private static final String TIMER_HEADING = "---Wall Time---";
  private static final Pattern TIMER =
      Pattern.compile(
          " *Total Execution Time[^:]{0,30}: "
              + "|.{0,60}---Wall Time---| +\\d+\\.\\d{4} \\( *[\\d.]+%\\)| +-----  ");

  private static final String BUNDLER_HEADING = "Compressed bundle format version: ";
  private static final Pattern BUNDLER =
      Pattern.compile(
          "(?:Total file size|Binary size \\w+ compression|(?:Dec|C)ompression (?:rate|ratio|speed)"
              + "|Truncated MD5 hash)[^:]{0,30}: ");

  private NoiseLines() {}

  /** Tells which lines of this output are noise. */
  public static Predicate<String> among(List<String> output) {
    boolean hasTimers = output.stream().anyMatch(line -> line.contains(TIMER_HEADING));
    boolean hasBundle = output.stream().anyMatch(line -> line.startsWith(BUNDLER_HEADING));
    return line ->
        (line.endsWith(".") && MESSAGE_COUNT.matcher(line).matches())
            || (hasTimers && TIMER.matcher(line).lookingAt())
            || (hasBundle && BUNDLER.matcher(line).lookingAt());
  }

  /** Whether the line looks like a figure of those tools, which is all that 0.2.0 asked. */
  public static boolean hasShapeOfFigure(String line) {
    return TIMER.matcher(line).lookingAt() || BUNDLER.matcher(line).lookingAt();
  }
}
