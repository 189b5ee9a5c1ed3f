package dev.jlit.runner.ci.drift;

import dev.jlit.runner.result.ToolchainDiff.Hunk;
import dev.jlit.runner.shell.builtin.LineMatcher;
import dev.jlit.runner.shell.builtin.LineMatcher.Region;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the stretches in which two lists of lines differ, and chooses those worth showing. */
final class Hunks {
  private static final Pattern NUMBER = Pattern.compile("\\d++(?:\\.\\d++)?+(?:[eE][-+]?\\d++)?+");

  private static final int SHOWN_LINES = 6;
  private static final int SHOWN_CHARS = 300;
  private static final int CONTEXT_CHARS = 30;

  /** Any other change of a line is larger than that of a number, which is at most 1. */
  private static final double WORD_CHANGE = 2;

  private Hunks() {}

  /** In order. All lines between them are equal. */
  static List<Region> regions(List<String> before, List<String> after) {
    try {
      return before.equals(after) ? List.of() : LineMatcher.changes(before, after);
    } catch (InterruptedIOException e) {
      Thread.currentThread().interrupt();
      return List.of(new Region(0, before.size(), 0, after.size()));
    }
  }

  /** Where a stretch has as many lines on each side, each pair is a hunk of its own. */
  static List<Hunk> between(List<String> before, List<String> after) {
    List<Hunk> hunks = new ArrayList<>();
    for (Region region : regions(before, after)) {
      List<String> gone = before.subList(region.aStart(), region.aEnd());
      List<String> come = after.subList(region.bStart(), region.bEnd());
      if (gone.size() != come.size()) {
        hunks.add(new Hunk(gone, come));
      }
      for (int i = 0; gone.size() == come.size() && i < gone.size(); i++) {
        if (!gone.get(i).equals(come.get(i))) {
          hunks.add(Hunk.of(gone.get(i), come.get(i)));
        }
      }
    }
    return hunks;
  }

  /** The largest hunks in their order, cut to a few lines, each of which shows its change. */
  static List<Hunk> excerpt(List<Hunk> hunks) {
    record Ranked(int index, double size) {}
    List<Ranked> ranked = new ArrayList<>();
    hunks.forEach(hunk -> ranked.add(new Ranked(ranked.size(), size(hunk))));
    ranked.sort(Comparator.comparingDouble(each -> -each.size()));
    List<Integer> chosen = new ArrayList<>();
    for (int i = 0, lines = 0; i < ranked.size() && lines < SHOWN_LINES; i++) {
      Hunk hunk = hunks.get(ranked.get(i).index());
      lines += Math.max(hunk.before().size(), hunk.after().size());
      chosen.add(ranked.get(i).index());
    }
    return chosen.stream().sorted().map(index -> clip(hunks.get(index))).toList();
  }

  /** The excerpt of a line that has come or gone; the sign is {@code "+ "} or {@code "- "}. */
  static List<Hunk> alone(String sign, String line) {
    boolean isNew = sign.startsWith("+");
    return List.of(
        clip(new Hunk(isNew ? List.of() : List.of(line), isNew ? List.of(line) : List.of())));
  }

  /** How much has changed: for numbers, by what part of the larger; otherwise by how many lines. */
  static double size(Hunk hunk) {
    if (hunk.before().size() != 1 || hunk.after().size() != 1) {
      return WORD_CHANGE * Math.max(hunk.before().size(), hunk.after().size());
    }
    String before = hunk.before().get(0);
    String after = hunk.after().get(0);
    if (!withoutNumbers(before).equals(withoutNumbers(after))) {
      return WORD_CHANGE;
    }
    double largest = 0;
    Matcher old = NUMBER.matcher(before);
    for (Matcher now = NUMBER.matcher(after); old.find() && now.find(); ) {
      double was = Double.parseDouble(old.group());
      double is = Double.parseDouble(now.group());
      double part = was == is ? 0 : Math.abs(was - is) / Math.max(was, is);
      largest = Math.max(largest, Double.isNaN(part) ? 1 : part);
    }
    return largest;
  }

  static String withoutNumbers(String line) {
    return NUMBER.matcher(line).replaceAll("0");
  }

  /** The lines that the others lack, in order. A line that they have less often is one of those. */
  static <T> List<T> without(List<T> lines, List<T> others) {
    Map<T, Integer> counts = new HashMap<>();
    others.forEach(line -> counts.merge(line, 1, Integer::sum));
    List<T> left = new ArrayList<>();
    for (T line : lines) {
      if (counts.merge(line, -1, Integer::sum) < 0) {
        left.add(line);
      }
    }
    return left;
  }

  private static Hunk clip(Hunk hunk) {
    int skipped = 0;
    if (hunk.before().size() == 1 && hunk.after().size() == 1) {
      String before = hunk.before().get(0);
      String after = hunk.after().get(0);
      int shared = 0;
      while (shared < Math.min(before.length(), after.length())
          && before.charAt(shared) == after.charAt(shared)) {
        shared++;
      }
      boolean isLong = Math.max(before.length(), after.length()) > 4 * CONTEXT_CHARS;
      skipped = isLong ? before.lastIndexOf(' ', shared - CONTEXT_CHARS) + 1 : 0;
    }
    return new Hunk(clip(hunk.before(), skipped), clip(hunk.after(), skipped));
  }

  private static List<String> clip(List<String> lines, int skipped) {
    List<String> shown = new ArrayList<>();
    for (String line : lines.subList(0, Math.min(lines.size(), SHOWN_LINES))) {
      String rest = (skipped > 0 ? "..." : "") + line.substring(skipped);
      shown.add(rest.length() > SHOWN_CHARS ? rest.substring(0, SHOWN_CHARS) + "..." : rest);
    }
    if (lines.size() > SHOWN_LINES) {
      shown.add("... and " + (lines.size() - SHOWN_LINES) + " more lines");
    }
    return shown;
  }
}
