package dev.jlit.runner.explain;

import dev.jlit.filecheck.explain.Terminal;
import dev.jlit.runner.result.CommandResult;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the lines of a program's output that say why it failed. */
public final class ToolMessages {
  private static final int LINES = 6;
  private static final int FRAMES = 3;

  /** A longer line is a compiler's job or some data, unless it is a complaint. */
  static final int LONGEST_SENTENCE = 400;

  private static final Pattern COMPLAINT =
      Pattern.compile(
          "(?i:\\b(?:error|fatal|panic)\\b[ \\t]*(?:\\[?[A-Z]+\\d+]?)?:|assertion .*failed)"
              + "|^UNREACHABLE executed|\\w(?:Exception|Error)(?::|$)");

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

  private static final Pattern ADDRESS = Pattern.compile("0x\\p{XDigit}{8,}");

  private ToolMessages() {}

  /** A command's stream that tells most, wherever the RUN line sent it. */
  static String saidBy(CommandResult command) {
    List<String> streams =
        new ArrayList<>(List.of(command.stderr(), command.stdout(), command.output().piped()));
    command.redirected().forEach(file -> streams.add(file.text()));
    streams.removeIf(text -> text.isBlank() || text.indexOf('\0') >= 0);
    for (String text : streams) {
      List<String> lines = nonBlankLines(text);
      if (indexOf(COMPLAINT, lines) >= 0 || indexOf(FRAME, lines) >= 0) {
        return text;
      }
    }
    return streams.isEmpty() ? "" : streams.get(0);
  }

  /** What the commands of a line printed, when an external shell ran it as a whole. */
  static String saidUnderBash(CommandResult shell) {
    // The first line is our echo of the command, and the shell's own start with a plus.
    String errors = shell.stderr();
    errors = errors.substring(errors.indexOf('\n') + 1).replaceAll("(?m)^\\++ .*\n", "");
    return errors.isBlank() ? shell.stdout() : errors;
  }

  /** Whether a program says that it, or a job of its own, has crashed. */
  static boolean reportsCrash(String output) {
    return output.contains("Stack dump:")
        || output.contains("PLEASE submit a bug report")
        || output.contains("command failed due to signal")
        || output.contains("error: unable to execute command: Segmentation fault")
        || output.contains("error: unable to execute command: Aborted");
  }

  /** The head of a crash, or the lines from the first complaint on, or else the last lines. */
  static List<String> telling(List<String> lines) {
    int complaint = indexOf(COMPLAINT, lines);
    int frame = indexOf(FRAME, lines);
    if (frame >= 0) {
      return crash(lines, complaint, frame);
    }
    // A last line such as "the module is broken" sums up the reasons before it.
    int first = Math.max(0, lines.size() - LINES);
    if (complaint >= 0) {
      int earliest = Math.min(first, complaint);
      first = complaint;
      while (first > earliest && lines.get(first - 1).length() <= LONGEST_SENTENCE) {
        first--;
      }
    }
    int end = Math.max(first, complaint);
    while (end < Math.min(lines.size(), first + LINES)
        && !(complaint >= 0 && has(JOB, lines.get(end)))) {
      end++;
    }
    return lines.subList(first, Math.min(lines.size(), Math.max(end, complaint + 1)));
  }

  static List<String> withoutBanners(List<String> lines) {
    return lines.stream().filter(line -> !has(BANNER, line)).toList();
  }

  private static List<String> crash(List<String> lines, int complaint, int frame) {
    int fatal = indexOf(FATAL, lines.subList(0, frame));
    int first =
        fatal >= 0
            ? fatal
            : complaint >= 0 && complaint < frame ? complaint : Math.max(0, frame - LINES);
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

  static boolean isComplaint(String line) {
    return has(COMPLAINT, line);
  }

  static boolean isFrame(String line) {
    return has(FRAME, line);
  }

  /** The first error message, in a form that is the same wherever it arises; or "". */
  static String complaint(List<String> lines) {
    return general(lines, indexOf(COMPLAINT, lines));
  }

  /** The same for the message of a crash. */
  static String lastWords(List<String> lines) {
    return general(lines, indexOf(FATAL, lines));
  }

  private static String general(List<String> lines, int index) {
    if (index < 0) {
      return "";
    }
    String line = Terminal.head(lines.get(index), 5 * LONGEST_SENTENCE);
    // A tool may put its own name before the message of a library, which has its own place.
    Matcher place = PLACE.matcher(line);
    String message =
        place.find() && isComplaint(line.substring(place.end()))
            ? line.substring(place.end())
            : withoutPlace(line);
    return ADDRESS.matcher(message.replaceFirst("^/[^: ]*/", "")).replaceAll("0x...").strip();
  }

  static String withoutPlace(String message) {
    return PLACE.matcher(message).replaceFirst("");
  }

  static List<String> nonBlankLines(String text) {
    return text.lines().filter(line -> !line.isBlank()).toList();
  }

  private static int indexOf(Pattern pattern, List<String> lines) {
    for (int i = 0; i < lines.size(); i++) {
      if (has(pattern, lines.get(i))) {
        return i;
      }
    }
    return -1;
  }

  private static boolean has(Pattern pattern, String line) {
    return pattern.matcher(Terminal.head(line, 5 * LONGEST_SENTENCE)).find();
  }

  /** A failed command's first error message, or else its last words; "" if it said nothing. */
  public static String gist(CommandResult command) {
    List<String> lines = nonBlankLines(saidBy(command));
    String complaint = complaint(lines);
    return complaint.isEmpty() && !lines.isEmpty() ? lastWords(lines) : complaint;
  }
}
