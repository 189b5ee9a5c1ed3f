package dev.jlit.runner.lint;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A test file's lines, and the findings on them that the file has not silenced. */
final class LintedFile {
  private static final Pattern SILENCER =
      Pattern.compile("jlit-ignore(-file)?(?:\\[([-a-z, ]+)\\]|(?![-\\[\\w]))");

  private final Path path;
  private final String text;
  private final List<String> lines;
  private final Set<Finding> findings = new LinkedHashSet<>();

  LintedFile(Path path, byte[] content) {
    this.path = path;
    String decoded = new String(content, UTF_8);
    text = decoded.startsWith("\uFEFF") ? decoded.substring(1) : decoded;
    lines = List.of(text.split("\n", -1));
  }

  int lineCount() {
    return lines.size();
  }

  /** Without trailing blanks; "" before the first line and after the last. */
  String line(int number) {
    return number < 1 || number > lines.size() ? "" : lines.get(number - 1).stripTrailing();
  }

  void report(int line, int index, boolean isError, Rule rule, String message) {
    findings.add(new Finding(path, line, index + 1, isError, rule, message));
  }

  /**
   * Reports at the first place in a range of lines that holds {@code word}, or else at its start.
   */
  void reportWord(int first, int last, String word, boolean isError, Rule rule, String message) {
    for (int line = first; line <= last; line++) {
      if (line(line).contains(word)) {
        report(line, line(line).indexOf(word), isError, rule, message);
        return;
      }
    }
    report(Math.max(first, 1), 0, isError, rule, message);
  }

  List<Finding> findings() {
    List<Finding> kept = new ArrayList<>(findings);
    if (!kept.isEmpty() && text.contains("jlit-ignore")) {
      for (int line = 1; line <= lines.size(); line++) {
        silence(kept, line);
      }
    }
    kept.sort(Comparator.comparingInt(Finding::line).thenComparingInt(Finding::column));
    return kept;
  }

  /** A marker covers its own line or, if it stands alone in a comment, the next. */
  private void silence(List<Finding> kept, int line) {
    Matcher marker = SILENCER.matcher(line(line));
    if (marker.find()) {
      boolean alone =
          line(line).substring(0, marker.start()).chars().noneMatch(Character::isLetter);
      int covered = alone ? line + 1 : line;
      boolean wholeFile = marker.group(1) != null;
      List<String> rules =
          marker.group(2) == null ? List.of() : List.of(marker.group(2).split("[, ]+", -1));
      kept.removeIf(
          finding ->
              (wholeFile || finding.line() == covered)
                  && (rules.isEmpty() || rules.contains(finding.rule().id())));
    }
  }
}
