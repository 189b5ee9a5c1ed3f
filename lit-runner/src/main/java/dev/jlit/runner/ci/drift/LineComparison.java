package dev.jlit.runner.ci.drift;

import dev.jlit.runner.result.ToolchainDiff.Hunk;
import dev.jlit.runner.shell.builtin.LineMatcher.Region;
import dev.jlit.runner.toolchain.Diagnostic;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Compares lines of text whole and in order. Messages among them get rows of their own. */
final class LineComparison {
  static final String ERROR = "error";
  static final String OUTPUT = "output";

  /** More kinds of change than this, in one output, share a row. */
  private static final int FEW_KINDS = 3;

  /** Of one kind of change in one output, so many of the largest are named. */
  private static final int NAMED = 20;

  /**
   * How clang's remarks, ptxas, gcc and AMD's assembly say which function the next lines are of.
   */
  private static final Pattern FUNCTION =
      Pattern.compile(
          "(?:Function Name: |Function properties for |entry function '|In function ['‘]"
              + "|\\.amdhsa_kernel )([^\\s'’]+)");

  private static final Pattern VALUES = Pattern.compile("'[^']*'|(?<!\\S)[^\\s\\d/]*+[\\d/]\\S*");

  /** A line that only one side has, and the function that it is about, or "". */
  private record Line(String text, String function) {}

  /**
   * A line in which a compiler reports something.
   *
   * @param kind such as {@code warning}
   */
  private record Message(String kind, String words, Line line) {
    static Optional<Message> in(Line line) {
      String text = line.text();
      return Optional.of(text)
          .filter(all -> all.contains(": ") && !all.startsWith(" ") && !all.startsWith("\t"))
          .flatMap(Diagnostic::in)
          .filter(found -> found.isCompilerStyle() && hasPlace(text, found.start()))
          .map(found -> found.message().split(": ", 2))
          .map(
              parts ->
                  new Message(
                      parts[0].strip().replaceFirst("fatal.*", ERROR), parts[1].strip(), line));
    }

    /** The words before {@code error:} in {@code sinf max error: 1 ulp} are part of a result. */
    private static boolean hasPlace(String text, int start) {
      String place = text.substring(0, start).strip();
      return place.isEmpty() || place.endsWith(":") || !place.contains(" ");
    }

    String family() {
      return kind + VALUES.matcher(words).replaceAll("_");
    }
  }

  private final String label;
  private final List<Difference> found = new ArrayList<>();

  private LineComparison(String label) {
    this.label = label;
  }

  /** {@code label} starts the text of each row that is no message; often it is "". */
  static List<Difference> between(String label, List<String> before, List<String> after) {
    LineComparison comparison = new LineComparison(label);
    List<Region> regions = Hunks.regions(before, after);
    if (regions.isEmpty()) {
      return comparison.found;
    }
    List<Line> gone = linesIn(before, regions, Region::aStart, Region::aEnd);
    List<Line> come = linesIn(after, regions, Region::bStart, Region::bEnd);
    List<Line> onlyGone = Hunks.without(gone, come);
    List<Line> onlyCome = Hunks.without(come, gone);
    boolean moves = onlyGone.size() < gone.size();
    comparison.compareMessages(
        takeMessages(onlyGone),
        takeMessages(onlyCome),
        new HashSet<>(before),
        new HashSet<>(after));
    boolean isSummary = comparison.comparePlain(onlyGone, onlyCome);
    if (isSummary || moves) {
      String text = label + (isSummary ? "many lines differ" : "lines move");
      List<Hunk> hunks = Hunks.excerpt(Hunks.between(before, after));
      comparison.found.add(new Difference(OUTPUT, text, text, hunks, true, 0));
    }
    return comparison.found;
  }

  private static List<Line> linesIn(
      List<String> lines,
      List<Region> regions,
      ToIntFunction<Region> start,
      ToIntFunction<Region> end) {
    List<Line> chosen = new ArrayList<>();
    String function = "";
    int at = 0;
    for (Region region : regions) {
      for (; at < end.applyAsInt(region); at++) {
        String line = lines.get(at);
        if (line.contains("unction") || line.contains("amdhsa_kernel")) {
          Matcher heading = FUNCTION.matcher(line);
          function = heading.find() ? heading.group(1) : line.contains(".end_") ? "" : function;
        }
        if (at >= start.applyAsInt(region)) {
          chosen.add(new Line(line, line.contains(function) ? "" : function));
        }
      }
    }
    return chosen;
  }

  private static List<Message> takeMessages(List<Line> lines) {
    List<Message> messages = new ArrayList<>();
    lines.removeIf(line -> Message.in(line).map(messages::add).orElse(false));
    return messages;
  }

  private void compareMessages(
      List<Message> gone, List<Message> come, Set<String> before, Set<String> after) {
    Map<List<String>, Deque<Message>> unpaired = new LinkedHashMap<>();
    gone.forEach(old -> unpaired.computeIfAbsent(keyOf(old), fresh -> new ArrayDeque<>()).add(old));
    for (Message now : come) {
      Deque<Message> alike = unpaired.get(keyOf(now));
      if (alike == null || alike.isEmpty()) {
        addAlone("+ ", now, before);
      } else {
        addChanged(alike.remove(), now);
      }
    }
    unpaired.values().forEach(left -> left.forEach(old -> addAlone("- ", old, after)));
  }

  private static List<String> keyOf(Message message) {
    return List.of(message.family(), message.line().function());
  }

  private void addAlone(String sign, Message message, Set<String> otherSide) {
    String line = message.line().text();
    boolean repeats = otherSide.contains(line);
    String how = !repeats ? "" : sign.startsWith("+") ? "more often: " : "less often: ";
    found.add(
        new Difference(
            message.kind(),
            sign + how + message.family(),
            (repeats ? how : sign) + about(message.line()) + message.words(),
            Hunks.alone(sign, line),
            false,
            0));
  }

  private void addChanged(Message old, Message now) {
    Hunk hunk = Hunk.of(old.line().text(), now.line().text());
    boolean moved = old.words().equals(now.words());
    Hunk shown = moved ? hunk : Hunk.of(old.words(), now.words());
    String edit = Difference.Edit.of(shown.before().get(0), shown.after().get(0)).inContext();
    found.add(
        new Difference(
            now.kind(),
            moved ? now.kind() + " at another place" : now.family(),
            about(now.line()) + edit,
            Hunks.excerpt(List.of(hunk)),
            false,
            Hunks.size(shown)));
  }

  /** Returns whether there were too many kinds of change to name them all. */
  private boolean comparePlain(List<Line> gone, List<Line> come) {
    Map<String, List<Difference>> byFamily = new HashMap<>();
    if (gone.size() == come.size()) {
      for (int i = 0; i < gone.size(); i++) {
        addTo(byFamily, changed(gone.get(i), come.get(i)));
      }
    } else {
      Map<String, Deque<Line>> unpaired = new LinkedHashMap<>();
      gone.forEach(
          old -> unpaired.computeIfAbsent(shapeOf(old), fresh -> new ArrayDeque<>()).add(old));
      for (Line now : come) {
        Deque<Line> alike = unpaired.get(shapeOf(now));
        Line old = alike == null ? null : alike.poll();
        addTo(byFamily, old == null ? alone("+ ", now) : changed(old, now));
      }
      unpaired.values().forEach(left -> left.forEach(old -> addTo(byFamily, alone("- ", old))));
    }
    if (byFamily.size() <= FEW_KINDS) {
      byFamily.values().forEach(found::addAll);
    }
    return byFamily.size() > FEW_KINDS;
  }

  private static String shapeOf(Line line) {
    return line.function() + " " + Hunks.withoutNumbers(line.text());
  }

  private static void addTo(Map<String, List<Difference>> byFamily, Difference change) {
    if (byFamily.size() <= FEW_KINDS) {
      List<Difference> alike = byFamily.computeIfAbsent(change.family(), key -> new ArrayList<>());
      alike.add(change);
      if (alike.size() > NAMED) {
        alike.sort(Comparator.comparingDouble(each -> -each.size()));
        alike.remove(NAMED);
      }
    }
  }

  private Difference changed(Line old, Line now) {
    Hunk hunk = Hunk.of(old.text(), now.text());
    Difference.Edit edit = Difference.Edit.of(old.text().strip(), now.text().strip());
    boolean onlyBlanks = edit.before().equals(edit.after());
    String change = edit.before() + Difference.ARROW + edit.after();
    return new Difference(
        OUTPUT,
        OUTPUT + " " + (onlyBlanks ? "blanks" : change.replaceAll("\\d+", "_")),
        label + about(now) + (onlyBlanks ? "other blanks in " + now.text() : edit.inContext()),
        Hunks.excerpt(List.of(hunk)),
        false,
        Hunks.size(hunk));
  }

  private Difference alone(String sign, Line line) {
    String text = line.text().isBlank() ? "an empty line" : line.text().strip();
    return new Difference(
        OUTPUT,
        OUTPUT + " " + sign + text.replaceAll("\\d+", "_"),
        sign + label + about(line) + text,
        Hunks.alone(sign, line.text()),
        false,
        0);
  }

  private static String about(Line line) {
    return line.function().isEmpty() ? "" : line.function() + ": ";
  }
}
