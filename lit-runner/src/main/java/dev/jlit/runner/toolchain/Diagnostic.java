package dev.jlit.runner.toolchain;

import dev.jlit.filecheck.explain.Terminal;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A line in which a tool reports an error, a warning or a remark. This is the one rule for that.
 *
 * @param start where the word that gives its severity begins
 */
public record Diagnostic(Severity severity, String line, int start) {
  public enum Severity {
    ERROR,
    WARNING,
    REMARK
  }

  /** A longer line is read only this far. */
  static final int LONGEST_LINE = 2000;

  /** A code as in MSVC's {@code C2065}, rustc's {@code [E0308]} or nvcc's {@code #20013-D}. */
  private static final String CODE = "[ \\t]*(?:\\[?[A-Z]+\\d+]?|#\\d+(?:-D)?)?:";

  private static final Pattern ERROR =
      Pattern.compile(
          String.join(
              "|",
              "(?i:\\b(?:fatal )?(?:error|fatal|panic)\\b" + CODE + "|assertion .*failed)",
              // Run times of languages
              "^UNREACHABLE executed|\\w(?:Exception|Error)(?::|$)|^terminate called |^  what\\(\\): ",
              "^thread '.*' (?:\\(\\d+\\) )?panicked at ",
              // gcc and GNU ld, which labels few of its errors
              "(?<=: )(?:sorry, unimplemented: |undefined references? to [`']|multiple definition of `)",
              "(?<=: )relocation (?:truncated to fit|R_\\w+ against )",
              "(?<=(?:\\bld|\\.bfd|\\.gold|\\bld\\.exe): )(?:cannot |unrecogni[sz]ed )",
              // Apple's ld
              "^Undefined symbols for architecture |^duplicate symbol ",
              // The sanitizers, of which some only warn in their first line
              "^SUMMARY: \\w+Sanitizer: ",
              // compute-sanitizer and ROCm's run time
              "(?<=^========= )(?:Invalid |Uninitialized |Program hit |Leaked |Barrier error )",
              "^Memory access fault by GPU ",
              "^CMake Error (?:at|in) "));

  private static final Pattern ADVICE =
      Pattern.compile(
          "(?i)\\b(?:(warning)|remark)\\b(?:"
              + CODE
              + "|(?<=^CMake Warning) (?:\\(dev\\)|at |in ))");

  private static final Pattern PLAIN_LABEL =
      Pattern.compile("(?:fatal error|error|fatal|warning|remark) *: ");

  /** The first word that gives a severity counts, since a message may quote others. */
  public static Optional<Diagnostic> in(String line) {
    String head = Terminal.head(line, LONGEST_LINE);
    Matcher error = ERROR.matcher(head);
    Matcher advice = ADVICE.matcher(head);
    boolean isError = error.find();
    if (advice.find() && (!isError || advice.start() < error.start())) {
      return Optional.of(
          new Diagnostic(
              advice.group(1) != null ? Severity.WARNING : Severity.REMARK, line, advice.start()));
    }
    return isError
        ? Optional.of(new Diagnostic(Severity.ERROR, line, error.start()))
        : Optional.empty();
  }

  /** Whether the line reports an error anywhere in it. */
  public static boolean isError(String line) {
    return ERROR.matcher(Terminal.head(line, LONGEST_LINE)).find();
  }

  public static boolean isErrorOrWarning(String line) {
    return isError(line) || in(line).filter(found -> found.severity != Severity.REMARK).isPresent();
  }

  /** The line from its severity on, without the place or the tool's name before that. */
  public String message() {
    return line.substring(start);
  }

  /** Whether it is spelt as a compiler's own, such as {@code a.c:1:2: warning: unused}. */
  public boolean isCompilerStyle() {
    return (start == 0 || ": ".indexOf(line.charAt(start - 1)) >= 0)
        && PLAIN_LABEL.matcher(message()).lookingAt();
  }
}
