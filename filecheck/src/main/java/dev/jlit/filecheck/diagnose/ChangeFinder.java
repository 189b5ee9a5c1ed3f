package dev.jlit.filecheck.diagnose;

import dev.jlit.filecheck.diagnose.Alignment.Step;
import dev.jlit.filecheck.explain.Change;
import dev.jlit.filecheck.explain.Change.Sort;
import dev.jlit.filecheck.regex.Bytes;
import dev.jlit.filecheck.text.Ascii;
import dev.jlit.filecheck.text.Range;
import dev.jlit.filecheck.text.Source;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Puts the differences of an alignment in whole words, the same wherever it happened to cut. */
final class ChangeFinder {
  private static final String STARTS_WORD = " \t\"',([{";
  private static final String ENDS_WORD = " \t\"',;=()]}";
  private static final int NEARBY_BYTES = 8192;

  private final List<Step> steps;
  private final Source input;

  private ChangeFinder(Alignment alignment, Source input) {
    this.steps = alignment.steps();
    this.input = input;
  }

  static List<Change> of(Alignment alignment, Source input) {
    return new ChangeFinder(alignment, input).list();
  }

  private List<Change> list() {
    List<Change> changes = new ArrayList<>();
    int done = 0;
    for (int first = 0; first < steps.size(); first = Math.max(first + 1, done)) {
      if (steps.get(first).same()) {
        continue;
      }
      int end = endOfRun(first);
      String lost = expected(first, end);
      String gained = found(first, end);
      if (hasWord(lost) ? bare(gained).isEmpty() : hasWord(gained) && bare(lost).isEmpty()) {
        addOneSided(changes, first, end);
        done = end;
        continue;
      }
      int start = first;
      while (start > done && continuesWord(start - 1, STARTS_WORD)) {
        start--;
      }
      while (end < steps.size() && (!steps.get(end).same() || continuesWord(end, ENDS_WORD))) {
        end++;
      }
      changes.add(between(bare(expected(start, end)), bare(found(start, end))));
      done = end;
    }
    return changes;
  }

  private static Change between(String expected, String found) {
    String extra = rest(found, expected);
    String absent = rest(expected, found);
    if (!extra.isEmpty()) {
      return new Change(Sort.EXTRA, "", extra);
    }
    return absent.isEmpty()
        ? new Change(Sort.REPLACED, expected, found)
        : new Change(Sort.ABSENT, absent, "");
  }

  /** What a text has before or after some of its words; "" if it does not start or end so. */
  private static String rest(String text, String words) {
    if (text.endsWith(" " + words)) {
      return text.substring(0, text.length() - words.length() - 1);
    }
    return text.startsWith(words + " ") ? text.substring(words.length() + 1) : "";
  }

  private void addOneSided(List<Change> changes, int first, int end) {
    String expected = expected(first, end);
    if (!hasWord(expected)) {
      changes.add(new Change(Sort.EXTRA, "", whole(found(0, first), found(first, end))));
      return;
    }
    int count = changes.size();
    for (Step step : steps.subList(first, end)) {
      if (step.atom() instanceof Atom.LoneOption lone) {
        changes.add(new Change(Sort.ABSENT, lone.option(), ""));
      }
    }
    if (changes.size() == count) {
      String words = whole(expected(0, first), expected);
      String option = bare(words.split(" ", 2)[0]);
      changes.add(
          isElsewhere(option)
              ? new Change(Sort.MOVED, option, "")
              : new Change(Sort.ABSENT, words, ""));
    }
  }

  /** Whether the line has a word, if it is an option, outside the alignment. */
  private boolean isElsewhere(String word) {
    byte[] option = word.getBytes(StandardCharsets.UTF_8);
    if (option.length < 2 || option[0] != '-') {
      return false;
    }
    int start = steps.get(0).text().start();
    int end = steps.get(steps.size() - 1).text().end();
    int limit = Ascii.find(input.bytes(), end, Math.min(input.length(), end + NEARBY_BYTES), '\n');
    int at = Math.max(input.startOfLine(input.lineOf(start)), start - NEARBY_BYTES);
    while ((at = Bytes.indexOf(input.bytes(), at, limit, option, 0, option.length, false)) >= 0) {
      boolean starts = at == 0 || STARTS_WORD.indexOf(input.bytes()[at - 1]) >= 0;
      if ((at < start || at >= end)
          && starts
          && Words.isWhole(input, new Range(at, at + option.length))) {
        return true;
      }
      at++;
    }
    return false;
  }

  /**
   * Words that one side lacks. The alignment may as well have cut {@code b" "-} as {@code "-b" },
   * so the cut is first moved back to the start of an argument.
   */
  private static String whole(String before, String words) {
    String text = words;
    int at = before.length();
    while (text.indexOf(' ') > 0
        && at > 0
        && before.charAt(at - 1) != ' '
        && before.charAt(at - 1) == text.charAt(text.length() - 1)) {
      text = before.charAt(--at) + text.substring(0, text.length() - 1);
    }
    boolean insideArgument = text.indexOf(' ') < 0 && at > 0 && before.charAt(at - 1) != ' ';
    return insideArgument ? strip(text, "-.,:/=") : bare(strip(bare(text), ","));
  }

  private int endOfRun(int first) {
    int end = first;
    while (end < steps.size() && !steps.get(end).same()) {
      end++;
    }
    return end;
  }

  private boolean continuesWord(int index, String stops) {
    return steps.get(index).atom() instanceof Atom.Token token
        && stops.indexOf(token.written().charAt(0)) < 0;
  }

  private String expected(int first, int end) {
    StringBuilder text = new StringBuilder();
    for (Step step : steps.subList(first, end)) {
      Atom atom = step.atom();
      if (atom != null) {
        text.append(atom instanceof Atom.Value value ? Quotes.value(value.text()) : atom.written());
      }
    }
    return text.toString();
  }

  private String found(int first, int end) {
    return first == end
        ? ""
        : input.text(steps.get(first).text().start(), steps.get(end - 1).text().end());
  }

  private static boolean hasWord(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isLetterOrDigit(text.charAt(i)) || text.startsWith("{{", i)) {
        return true;
      }
    }
    return false;
  }

  /** Without the quotes and blanks around and between its arguments. */
  private static String bare(String text) {
    return strip(text, " \t\"").replace("\" \"", " ");
  }

  private static String strip(String text, String marks) {
    int start = 0;
    int end = text.length();
    while (start < end && marks.indexOf(text.charAt(start)) >= 0) {
      start++;
    }
    while (end > start && marks.indexOf(text.charAt(end - 1)) >= 0) {
      end--;
    }
    return start == end && !marks.startsWith(" ") ? text : text.substring(start, end);
  }
}
