package dev.jlit.filecheck.explain;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Why a directive failed: plain data of bounded size.
 *
 * @param directive its name, such as {@code CHECK-NEXT}
 * @param line its line in the check file, or 0 for an implicit negative check
 * @param pattern its pattern as written
 * @param summary the cause as a phrase, such as {@code only the case differs}
 * @param notes further facts, such as the value of each variable and where it was captured
 * @param closest the pattern beside the input that comes closest to it, or null if none is close
 * @param changes what the input has in the pattern's place, from left to right
 * @param quotes other input that matters, such as a forbidden or misplaced match
 * @param complaints the input's first lines that look like a program's error messages
 */
public record Explanation(
    String directive,
    int line,
    String pattern,
    Cause cause,
    String summary,
    List<String> notes,
    @Nullable Comparison closest,
    List<Change> changes,
    List<Quote> quotes,
    List<String> complaints) {
  /** Copies the lists. */
  public Explanation {
    notes = List.copyOf(notes);
    changes = List.copyOf(changes);
    quotes = List.copyOf(quotes);
    complaints = List.copyOf(complaints);
  }

  /** What a further search of the input has proved. */
  public enum Cause {
    /** Nothing more than that the pattern is not there. */
    ABSENT,
    /** A negative check's pattern is there. */
    FORBIDDEN,
    /** The pattern matches before the previous match. */
    EARLIER,
    /** The pattern matches past the next label. */
    LATER,
    /** The pattern matches, but not on the line that the directive demands. */
    WRONG_LINE,
    /** The pattern matches only text that an earlier directive has taken. */
    TAKEN,
    /** The pattern matches fewer times than a count demands. */
    TOO_FEW,
    /** The pattern matches if case is ignored. */
    CASE,
    /** The pattern matches but for blanks. */
    BLANKS,
    /** The pattern matches but for a non-breaking space, or another character that is not seen. */
    INVISIBLE,
    /** The pattern matches a part of a line, where a whole line is demanded. */
    PARTIAL_LINE,
    /** The pattern matches but for the value of a variable. */
    VARIABLE,
    /** A variable or expression has no value. */
    UNDEFINED
  }

  /**
   * A part of one input line.
   *
   * @param line counted from 1
   * @param marked the text that matters; may be empty
   */
  public record Quote(int line, String before, String marked, String after) {}

  /**
   * How the input first differs, such as "`-O2` is absent". It names no place, so that failures
   * with the same difference can be shown as one. "" unless different text is the cause.
   */
  public String difference() {
    boolean textual = cause == Cause.ABSENT || cause == Cause.WRONG_LINE;
    return textual && !changes.isEmpty() ? changes.get(0).phrase() : "";
  }

  /** The explanation for a terminal, without control characters. */
  public List<String> rows(String checkFile) {
    return rows(checkFile, Terminal.WIDTH);
  }

  /** The same for a number of columns, which only the first row may exceed. */
  public List<String> rows(String checkFile, int width) {
    return Layout.rows(this, checkFile, width);
  }
}
