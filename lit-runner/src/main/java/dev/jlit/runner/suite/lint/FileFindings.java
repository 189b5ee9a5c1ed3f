package dev.jlit.runner.suite.lint;

import dev.jlit.filecheck.Position;
import dev.jlit.filecheck.Span;
import dev.jlit.runner.suite.script.Script;
import dev.jlit.runner.suite.script.ScriptException;
import dev.jlit.runner.suite.script.TestDocument;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The findings on a test file's lines that the file has not silenced. */
final class FileFindings {
  private static final Pattern SILENCER =
      Pattern.compile("jlit-ignore(-file)?(?:\\[([-a-z, ]+)\\]|(?![-\\[\\w]))");

  private static final int WHOLE_FILE = 0;
  private static final String EVERY_RULE = "";

  private final Path path;
  private final TestDocument document;
  private final Set<LintFinding> findings = new LinkedHashSet<>();

  FileFindings(Path path, byte[] content) {
    this.path = path;
    document = new TestDocument(content);
  }

  int lineCount() {
    return document.size();
  }

  /** Without trailing blanks; "" before the first line and after the last. */
  String line(int number) {
    return document.line(number - 1).stripTrailing();
  }

  /** The part of a line between two indexes, which count from 0. */
  static Span span(int line, int from, int to) {
    return new Span(new Position(line, from + 1), new Position(line, to + 1));
  }

  private Span wholeLine(int number) {
    int line = Math.max(number, 1);
    return span(line, 0, line(line).length());
  }

  /** The first place on a RUN line that holds a word, or else all of its first line. */
  Span find(Script.Run run, String word) {
    return find(run.line(), run.lastLine(), word);
  }

  Span find(int first, int last, String word) {
    for (int line = first; line <= last; line++) {
      int index = line(line).indexOf(word);
      if (index >= 0) {
        return span(line, index, index + word.length());
      }
    }
    return wholeLine(first);
  }

  void report(Span span, boolean isError, Rule rule, String message, @Nullable String fix) {
    findings.add(new LintFinding(path, span, isError, rule, message, fix));
  }

  void report(ScriptException fault) {
    report(
        wholeLine(fault.line()),
        true,
        Rule.MALFORMED_SCRIPT,
        String.valueOf(fault.getMessage()),
        null);
  }

  List<LintFinding> findings() {
    List<LintFinding> kept = new ArrayList<>(findings);
    if (!kept.isEmpty()) {
      Map<Integer, Set<String>> silenced = silencedRules();
      kept.removeIf(
          found ->
              covers(silenced.get(WHOLE_FILE), found) || covers(silenced.get(found.line()), found));
    }
    kept.sort(Comparator.comparingInt(LintFinding::line).thenComparingInt(LintFinding::column));
    return oncePerPrefix(kept);
  }

  /** A dead prefix may have thousands of lines. Those that have a fix of their own all stay. */
  private static List<LintFinding> oncePerPrefix(List<LintFinding> all) {
    Map<Object, List<LintFinding>> groups = new LinkedHashMap<>();
    for (LintFinding found : all) {
      boolean repeats = found.rule() == Rule.UNUSED_PREFIX && found.fix() == null;
      Object key = repeats ? found.severity() + found.message() : found;
      groups.computeIfAbsent(key, same -> new ArrayList<>()).add(found);
    }
    List<LintFinding> kept = new ArrayList<>();
    for (List<LintFinding> group : groups.values()) {
      LintFinding first = group.get(0);
      String message = first.message() + (group.size() > 1 ? " (" + group.size() + " lines)" : "");
      kept.add(
          new LintFinding(
              first.file(), first.span(), first.isError(), first.rule(), message, first.fix()));
    }
    return kept;
  }

  private static boolean covers(@Nullable Set<String> rules, LintFinding finding) {
    return rules != null && (rules.contains(EVERY_RULE) || rules.contains(finding.rule().id()));
  }

  /** By line. A marker covers its own line or, if it stands alone in a comment, the next. */
  private Map<Integer, Set<String>> silencedRules() {
    Map<Integer, Set<String>> silenced = new HashMap<>();
    for (int line = 1; line <= lineCount(); line++) {
      Matcher marker = SILENCER.matcher(line(line));
      if (marker.find()) {
        boolean alone =
            line(line).substring(0, marker.start()).chars().noneMatch(Character::isLetter);
        int covered = marker.group(1) != null ? WHOLE_FILE : alone ? line + 1 : line;
        String rules = marker.group(2) == null ? EVERY_RULE : marker.group(2).strip();
        silenced
            .computeIfAbsent(covered, key -> new HashSet<>())
            .addAll(List.of(rules.split("[, ]+", 0)));
      }
    }
    return silenced;
  }
}
