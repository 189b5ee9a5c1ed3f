package dev.jlit.runner.toolchain;

import dev.jlit.filecheck.explain.Terminal;
import dev.jlit.runner.result.CommandResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the lines of a program's output that say why it failed. {@link Diagnostic} reads one line.
 */
public final class Diagnostics {
  private static final int LINES = 6;
  private static final int FRAMES = 3;

  /** A longer line is a compiler's job or some data, unless it is an error. */
  public static final int LONGEST_SENTENCE = 400;

  /** What tells one crash from another, unlike a driver's notice that its job has crashed. */
  private static final Pattern FATAL =
      Pattern.compile("LLVM ERROR: |Assertion .*failed|\\w(?:Exception|Error): ");

  private static final Pattern FRAME =
      Pattern.compile("^\\s*(?:#\\d+ +0x\\p{XDigit}|\\d+ +\\S+ +0x\\p{XDigit}|at [\\w$./<>@]+\\()");

  /** The frames of every crash, and those without a name. */
  private static final Pattern PLAIN_FRAME =
      Pattern.compile(
          "sys::|SignalHandler|libc\\.so|\\b(?:raise|abort)\\b|pthread_kill|report_fatal_error"
              + "|0x\\p{XDigit}+ *(?:\\([^ ]*\\))?$");

  /** What compilers print whatever happens. */
  private static final Pattern BANNER =
      Pattern.compile(
          "^(?:(?:\\S+ ){0,3}clang version |Target: |Thread model: |InstalledDir: |PLEASE submit"
              + "|Stack dump without symbol|\\d\\.\\s+Program arguments: )");

  /** A job that a driver lists, even after an error. */
  private static final Pattern JOB = Pattern.compile("^(?: \"|# \"|#\\$ | \\(in-process\\))");

  /** A {@code file:line:} or {@code file:line:column:}. */
  private static final Pattern PLACE =
      Pattern.compile("(?:^|(?<= ))[^: ]{1,1000}:\\d+:(?:\\d+:)? ");

  /** As in {@code clang-19: error:}. */
  private static final Pattern TOOL_NAME = Pattern.compile("^[^\\s:]+: (?=(?:fatal )?error\\b)");

  /** What bash says of a child that a signal ended. */
  private static final Pattern KILLED_CHILD =
      Pattern.compile(
          "\\d +(Segmentation fault|Aborted|Killed|Bus error|Illegal instruction"
              + "|Floating point exception|Trace/breakpoint trap)");

  /** A line of the source under a message, after its number. */
  private static final Pattern QUOTED_SOURCE = Pattern.compile("^ +\\d+ \\| ");

  private Diagnostics() {}

  /** A command's stream that tells most, wherever the RUN line sent it. */
  public static String saidBy(CommandResult command) {
    return saidBy(command, Diagnostic::isError);
  }

  /** The same under an earlier release's rule for errors. */
  public static String saidBy(CommandResult command, Predicate<String> isError) {
    List<String> streams =
        new ArrayList<>(List.of(command.stderr(), command.stdout(), command.output().piped()));
    command.redirected().forEach(file -> streams.add(file.text()));
    streams.removeIf(text -> text.isBlank() || text.indexOf('\0') >= 0);
    for (String text : streams) {
      List<String> lines = nonBlankLines(text);
      if (indexOf(isError, lines) >= 0 || indexOf(Diagnostics::isFrame, lines) >= 0) {
        return text;
      }
    }
    return streams.isEmpty() ? "" : streams.get(0);
  }

  /** What the commands of a line printed, when an external shell ran it as a whole. */
  public static String saidUnderBash(CommandResult shell) {
    // The first line is our echo of the command, and the shell's own start with a plus.
    String errors = shell.stderr();
    errors = errors.substring(errors.indexOf('\n') + 1).replaceAll("(?m)^\\++ .*\n", "");
    return errors.isBlank() ? shell.stdout() : errors;
  }

  /** Whether a program says that it, or a job of its own, has crashed. */
  public static boolean reportsCrash(String output) {
    return output.contains("Stack dump:")
        || output.contains("PLEASE submit a bug report")
        || output.contains("command failed due to signal")
        || output.contains("error: unable to execute command: Segmentation fault")
        || output.contains("error: unable to execute command: Aborted");
  }

  /** The head of a crash, or the lines from the first error on, or else the last lines. */
  public static List<String> excerpt(List<String> lines) {
    return excerpt(lines, Diagnostic::isError);
  }

  /** The same under an earlier release's rule for errors. */
  public static List<String> excerpt(List<String> lines, Predicate<String> isError) {
    int error = indexOf(isError, lines);
    int frame = indexOf(Diagnostics::isFrame, lines);
    if (frame >= 0) {
      return crash(lines, error, frame);
    }
    // A last line such as "the module is broken" sums up the reasons before it.
    int first = Math.max(0, lines.size() - LINES);
    if (error >= 0) {
      int earliest = Math.min(first, error);
      first = error;
      while (first > earliest && lines.get(first - 1).length() <= LONGEST_SENTENCE) {
        first--;
      }
    }
    int end = Math.max(first, error);
    while (end < Math.min(lines.size(), first + LINES)
        && !(error >= 0 && has(JOB, lines.get(end)))) {
      end++;
    }
    return lines.subList(first, Math.min(lines.size(), Math.max(end, error + 1)));
  }

  public static List<String> withoutBanners(List<String> lines) {
    return lines.stream().filter(line -> !isBanner(line)).toList();
  }

  public static boolean isBanner(String line) {
    return has(BANNER, line);
  }

  /** Every error message. One that ends in a colon takes the indented lines after it. */
  public static List<String> errors(List<String> lines) {
    List<String> errors = new ArrayList<>();
    boolean goesOn = false;
    for (String line : lines) {
      goesOn &= line.startsWith(" ");
      if (has(QUOTED_SOURCE, line) || isFrame(line)) {
        continue;
      }
      if (goesOn
          || Diagnostic.in(line)
              .filter(found -> found.severity() == Diagnostic.Severity.ERROR)
              .isPresent()) {
        errors.add(line);
        goesOn |= line.endsWith(":");
      }
    }
    return errors;
  }

  private static List<String> crash(List<String> lines, int error, int frame) {
    int fatal = indexOf(line -> has(FATAL, line), lines.subList(0, frame));
    int first =
        fatal >= 0 ? fatal : error >= 0 && error < frame ? error : Math.max(0, frame - LINES);
    List<String> head = new ArrayList<>(lines.subList(first, frame));
    if (head.size() > LINES) {
      head.subList(1, head.size() - (LINES - 2)).clear();
    }
    lines.subList(frame, lines.size()).stream()
        .filter(line -> has(FRAME, line) && !has(PLAIN_FRAME, line))
        .limit(FRAMES)
        .forEach(head::add);
    lines.subList(frame, lines.size()).stream()
        .filter(line -> line.startsWith("Caused by: "))
        .reduce((earlier, later) -> later)
        .ifPresent(head::add);
    return head;
  }

  public static boolean isFrame(String line) {
    return has(FRAME, line);
  }

  /** The first error message, in a form that is the same wherever it arises. */
  public static Optional<String> firstError(List<String> lines) {
    return general(lines, indexOf(Diagnostic::isError, lines));
  }

  /** The same for the message of a crash. */
  public static Optional<String> crashMessage(List<String> lines) {
    return general(lines, indexOf(line -> has(FATAL, line), lines));
  }

  private static Optional<String> general(List<String> lines, int index) {
    if (index < 0) {
      return Optional.empty();
    }
    String line = Terminal.head(lines.get(index), Diagnostic.LONGEST_LINE);
    // A tool may put its own name before the message of a library, which has its own place.
    Matcher place = PLACE.matcher(line);
    String message =
        place.find() && Diagnostic.isError(line.substring(place.end()))
            ? line.substring(place.end())
            : withoutPlace(line);
    return Optional.of(NoiseMask.withoutAddresses(message.replaceFirst("^/[^: ]*/", "")).strip());
  }

  public static String withoutPlace(String message) {
    return PLACE.matcher(message).replaceFirst("");
  }

  public static List<String> nonBlankLines(String text) {
    return text.lines().filter(line -> !line.isBlank()).toList();
  }

  /** A failed command's first error message, or else the message of its crash. */
  public static Optional<String> gist(CommandResult command) {
    List<String> lines = nonBlankLines(saidBy(command));
    return firstError(lines).or(() -> crashMessage(lines));
  }

  /** An error message without a leading name such as {@code clang-19:}, which releases change. */
  public static String withoutToolName(String message) {
    return TOOL_NAME.matcher(message).replaceFirst("");
  }

  /** The same message with {@code clang:} for {@code clang-19:}. */
  public static String withoutToolVersion(String message) {
    String rest = withoutToolName(message);
    return rest.equals(message)
        ? message
        : ToolNames.withoutVersion(message.substring(0, message.indexOf(':'))) + ": " + rest;
  }

  /** The name of the signal, if a shell says here that one ended its child. */
  public static Optional<String> signalOfChild(String output) {
    return KILLED_CHILD.matcher(output).results().findFirst().map(match -> match.group(1));
  }

  private static int indexOf(Predicate<String> wanted, List<String> lines) {
    for (int i = 0; i < lines.size(); i++) {
      if (wanted.test(lines.get(i))) {
        return i;
      }
    }
    return -1;
  }

  private static boolean has(Pattern pattern, String line) {
    return pattern.matcher(Terminal.head(line, Diagnostic.LONGEST_LINE)).find();
  }
}
