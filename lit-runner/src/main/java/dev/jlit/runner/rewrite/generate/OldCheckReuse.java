package dev.jlit.runner.rewrite.generate;

import dev.jlit.filecheck.Check.Kind;
import dev.jlit.runner.rewrite.generate.CheckPart.Captured;
import dev.jlit.runner.rewrite.generate.CheckPart.Quoted;
import dev.jlit.runner.rewrite.generate.CheckPart.Recaptured;
import dev.jlit.runner.rewrite.generate.CheckPart.Spelt;
import dev.jlit.runner.shell.builtin.LineMatcher;
import dev.jlit.runner.shell.builtin.LineMatcher.Region;
import dev.jlit.runner.suite.script.DirectiveLine;
import dev.jlit.runner.suite.script.DirectiveLine.Stretch;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the old checks of a block that still describe their lines, with their blanks, regexes and
 * variable names. That gives the smallest diff, and carries a style that no dialect knows.
 */
final class OldCheckReuse {
  private static final String HOLE = "\0";

  /** What one style captures and another leaves as text. */
  private static final Pattern NAME =
      Pattern.compile("^[\\w.$-]+:$|[%@#!]?\\x00:?|%[\\w.$-]+|[!#]\\d+");

  private static final Pattern ANNOTATION = Pattern.compile(", !|, align | #\\d| ![a-z]");

  private static final Pattern NUMBERED = Pattern.compile("(?<=TMP|BB)\\d+");
  private static final String VALUE = "[%@!#]?(?:\"[^\"]*\"|[\\w.$-]+):??";

  /** How far ahead a check with a regex looks for its line, among those that have changed. */
  private static final int REACH = 8;

  private final List<DirectiveLine> old;
  private final boolean partly;
  private final Map<Integer, Pattern> compiled = new HashMap<>();

  /** For each variable, the index of the check that first defines it. */
  private final Map<String, Integer> definitions = new HashMap<>();

  /**
   * With {@code partly}, a check may leave out the attributes and metadata at the end of its line.
   */
  OldCheckReuse(List<DirectiveLine> old, boolean partly) {
    this.old = old;
    this.partly = partly;
    for (int i = 0; i < old.size(); i++) {
      for (Stretch stretch : old.get(i).stretches()) {
        if (!stretch.variable().isEmpty()) {
          definitions.putIfAbsent(stretch.variable(), i);
        }
      }
    }
  }

  /** The old checks, if there is one for each new one and it still holds; otherwise null. */
  @Nullable List<Expectation> whole(List<Expectation> fresh) {
    if (fresh.size() != old.size()) {
      return null;
    }
    List<Expectation> kept = new ArrayList<>();
    for (int i = 0; i < old.size(); i++) {
      Expectation line = adopt(i, fresh.get(i));
      if (line == null) {
        return null;
      }
      kept.add(line);
    }
    return kept;
  }

  /**
   * The new checks, with an old one in the place of each that it can stand for. Lines are paired by
   * their text with the names of their values, then without those, and at last by trying.
   */
  List<Expectation> merge(List<Expectation> fresh) throws InterruptedIOException {
    List<Expectation> merged = new ArrayList<>(fresh);
    Region all = new Region(0, old.size(), 0, fresh.size());
    for (Region renamed : pair(merged, all, true)) {
      for (Region change : pair(merged, renamed, false)) {
        int j = change.bStart();
        for (int i = change.aStart(); i < change.aEnd(); i++) {
          j = seek(merged, i, j, Math.min(change.bEnd(), j + REACH));
        }
      }
    }
    return partly ? withOldSpellings(fresh, merged) : merged;
  }

  /** A value that old checks spell out stays text, since a new variable would not be tied to it. */
  private static List<Expectation> withOldSpellings(
      List<Expectation> fresh, List<Expectation> merged) {
    Set<String> spelt = new HashSet<>();
    Set<String> captured = new HashSet<>();
    for (int j = 0; j < merged.size(); j++) {
      for (CheckPart part : merged.get(j).parts()) {
        if (part instanceof Recaptured old) {
          captured.add(old.capture().value());
        } else if (part instanceof Spelt text) {
          for (CheckPart wish : fresh.get(j).parts()) {
            if (wish instanceof Captured capture && text.pattern().contains(capture.value())) {
              spelt.add(capture.value());
            }
          }
        }
      }
    }
    spelt.removeAll(captured);
    List<Expectation> result = new ArrayList<>();
    for (Expectation line : merged) {
      List<CheckPart> parts = new ArrayList<>(line.parts());
      parts.replaceAll(
          part ->
              part instanceof Captured capture && spelt.contains(capture.value())
                  ? new Quoted(line.actual().substring(capture.start(), capture.end()))
                  : part);
      result.add(line.with(parts));
    }
    return result;
  }

  /** Adopts the lines of a region that look alike, and returns what lies between them. */
  private List<Region> pair(List<Expectation> merged, Region within, boolean named)
      throws InterruptedIOException {
    List<DirectiveLine> was = old.subList(within.aStart(), within.aEnd());
    List<Expectation> now = merged.subList(within.bStart(), within.bEnd());
    List<Region> changes =
        new ArrayList<>(
            LineMatcher.changes(
                was.stream().map(check -> shape(check, named)).toList(),
                now.stream().map(line -> shape(line, named)).toList()));
    changes.add(new Region(was.size(), was.size(), now.size(), now.size()));
    List<Region> left = new ArrayList<>();
    int i = within.aStart();
    int j = within.bStart();
    for (Region change : changes) {
      while (i < within.aStart() + change.aStart()) {
        replace(merged, i++, j++);
      }
      left.add(new Region(i, within.aStart() + change.aEnd(), j, within.bStart() + change.bEnd()));
      i = within.aStart() + change.aEnd();
      j = within.bStart() + change.bEnd();
    }
    return left;
  }

  /** Returns the first line that is still free. */
  private int seek(List<Expectation> merged, int i, int from, int to) {
    for (int j = from; j < to; j++) {
      if (replace(merged, i, j)) {
        return j + 1;
      }
    }
    return from < to && keepName(merged, i, from) ? from + 1 : from;
  }

  private boolean replace(List<Expectation> merged, int i, int j) {
    Expectation kept = adopt(i, merged.get(j));
    if (kept != null) {
      merged.set(j, kept);
    }
    return kept != null;
  }

  /** An instruction that has changed still gives its name to its result. */
  private boolean keepName(List<Expectation> merged, int i, int j) {
    List<Stretch> was = old.get(i).stretches();
    List<CheckPart> now = new ArrayList<>(merged.get(j).parts());
    if (was.size() < 2 || now.size() < 2 || was.get(0).variable().isEmpty()) {
      return false;
    }
    if (now.get(0) instanceof Captured result
        && now.get(1) instanceof Quoted rest
        && operation(rest.text()).equals(operation(was.get(1).written()))) {
      now.set(0, new Recaptured(result, was.get(0).variable(), "", false));
      merged.set(j, merged.get(j).with(now));
      return true;
    }
    return false;
  }

  private static String operation(String afterResult) {
    int end = afterResult.indexOf(' ', afterResult.indexOf(" = ") + " = ".length());
    return end < 0 ? afterResult : afterResult.substring(0, end);
  }

  private @Nullable Expectation adopt(int index, Expectation fresh) {
    DirectiveLine check = old.get(index);
    if (check.kind() != fresh.kind()) {
      return null;
    }
    if (fresh.kind() == Kind.NOT) {
      return fresh;
    }
    List<CheckPart> parts;
    if (check.stretches().stream().allMatch(Stretch::isText)) {
      String text = Expectation.squeezed(check.pattern());
      boolean holds = fresh.actual().equals(text) || (partly && startsWords(fresh.actual(), text));
      parts = holds ? List.of(new Spelt(check.pattern())) : null;
    } else {
      Matcher match = compiled.computeIfAbsent(index, this::compile).matcher(fresh.actual());
      boolean holds =
          match.matches()
              || (partly
                  && match.lookingAt()
                  && startsWords(fresh.actual(), fresh.actual().substring(0, match.end())));
      parts = holds ? parts(index, fresh, match) : null;
    }
    if (parts == null) {
      return null;
    }
    List<CheckPart> written = new ArrayList<>(parts);
    written.add(new Spelt(check.tail()));
    return new Expectation(check.kind(), check.gap(), fresh.actual(), written);
  }

  private static boolean startsWords(String line, String start) {
    return line.startsWith(start)
        && ANNOTATION.matcher(line).region(start.length(), line.length()).lookingAt();
  }

  /** Null if an old variable covers a value in another way than the new one does. */
  private @Nullable List<CheckPart> parts(int index, Expectation fresh, Matcher match) {
    Map<Integer, Captured> byEnd = new HashMap<>();
    for (CheckPart part : fresh.parts()) {
      if (part instanceof Captured capture) {
        byEnd.put(capture.end(), capture);
      }
    }
    List<CheckPart> parts = new ArrayList<>();
    Set<String> onThisLine = new HashSet<>();
    for (Stretch stretch : old.get(index).stretches()) {
      if (stretch.variable().isEmpty()) {
        parts.add(new Spelt(stretch.written()));
        continue;
      }
      String group = "v" + parts.size();
      int end = match.end(group);
      Captured capture = byEnd.get(end);
      if (!stretch.regex().isEmpty()
          && stretch.regex().endsWith(":") != match.group(group).endsWith(":")) {
        return null;
      } else if (capture != null && capture.start() == match.start(group)) {
        boolean again =
            !onThisLine.add(stretch.variable())
                || capture.shared()
                || definitions.getOrDefault(stretch.variable(), index) < index;
        boolean redefines = again && !stretch.regex().isEmpty();
        parts.add(new Recaptured(capture, stretch.variable(), stretch.regex(), redefines));
      } else if (capture == null && isPartOfSymbol(fresh.actual(), match.start(group))) {
        parts.add(new Spelt(stretch.written()));
      } else {
        return null;
      }
    }
    return parts;
  }

  /** A person's variable may cover a part of a global's name, but never a constant. */
  private static boolean isPartOfSymbol(String line, int start) {
    int at = start - 1;
    while (at >= 0
        && (Character.isLetterOrDigit(line.charAt(at)) || "_.$".indexOf(line.charAt(at)) >= 0)) {
      at--;
    }
    return at >= 0 && line.charAt(at) == '@';
  }

  /** Only to find the variables. FileCheck has the last word on the result. */
  private Pattern compile(int index) {
    StringBuilder regex = new StringBuilder();
    List<Stretch> stretches = old.get(index).stretches();
    for (int i = 0; i < stretches.size(); i++) {
      Stretch stretch = stretches.get(i);
      if (stretch.isText()) {
        regex.append(Pattern.quote(stretch.written().replaceAll("[ \t]+", " ")));
      } else if (stretch.variable().isEmpty()) {
        regex.append("(?:").append(stretch.regex()).append(')');
      } else {
        regex.append("(?<v").append(i).append('>').append(VALUE).append(')');
      }
    }
    try {
      return Pattern.compile(regex.toString());
    } catch (PatternSyntaxException onlyPosix) {
      return Pattern.compile("(?!)");
    }
  }

  private static String shape(DirectiveLine check, boolean named) {
    StringBuilder text = new StringBuilder();
    StringBuilder names = new StringBuilder();
    for (Stretch stretch : check.stretches()) {
      text.append(stretch.variable().isEmpty() ? stretch.written() : HOLE);
      names.append(stretch.variable());
    }
    return shape(text, named ? names : "");
  }

  private static String shape(Expectation line, boolean named) {
    StringBuilder text = new StringBuilder();
    StringBuilder names = new StringBuilder();
    for (CheckPart part : line.parts()) {
      if (part instanceof Captured capture) {
        text.append(HOLE);
        names.append(capture.name());
      } else {
        text.append(part instanceof Quoted quoted ? quoted.text() : ((Spelt) part).pattern());
      }
    }
    return shape(text, named ? names : "");
  }

  private static String shape(StringBuilder text, CharSequence names) {
    String line = Expectation.squeezed(text.toString());
    // In assembly, a percent sign starts a register.
    boolean ir = line.contains(HOLE) || line.endsWith(":");
    return (ir ? NAME.matcher(line).replaceAll(HOLE) : line)
        + NUMBERED.matcher(names).replaceAll("");
  }
}
