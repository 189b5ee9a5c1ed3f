package dev.jlit.runner.result;

import static dev.jlit.runner.util.Fields.required;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A check that its input did not satisfy.
 *
 * @param file the check file, relative to the run's working folder if it is inside that
 * @param expected the pattern with the values of its variables filled in
 * @param input the lines around the failure; a jump in their numbers means lines were left out
 * @param marks the places of interest in them
 * @param summary the cause, as the console words it; null in files of format 1
 * @param pieces the pattern beside the closest input; null if nothing is close
 */
public record MismatchView(
    String file,
    Directive directive,
    String message,
    String expected,
    List<InputLine> input,
    List<Mark> marks,
    @Nullable String summary,
    @Nullable List<Piece> pieces) {
  public MismatchView {
    required(file, "file");
    required(directive, "directive");
    required(message, "message");
    required(expected, "expected");
    required(input, "input");
    required(marks, "marks");
  }

  /**
   * A line such as {@code CHECK-NEXT: add}.
   *
   * @param line 0 for an implicit check
   */
  public record Directive(int line, String name, String pattern) {
    public Directive {
      required(name, "name");
      required(pattern, "pattern");
    }
  }

  /**
   * A stretch of the pattern, and the input that stands for it.
   *
   * @param written where it differs, with the values of its variables
   */
  public record Piece(String written, String actual, boolean differs) {
    public Piece {
      required(written, "written");
      required(actual, "actual");
    }
  }

  /**
   * A line of input, or a window of a long one.
   *
   * @param column that of the text's first character, counted from 1 in UTF-16 units
   * @param cut whether the line goes on after the text
   */
  public record InputLine(int line, int column, String text, boolean cut) {
    public InputLine {
      required(text, "text");
    }
  }

  /**
   * A stretch of input. The end is just past its last character.
   *
   * @param directive the check that matched here, for {@link Kind#MATCHED}
   */
  public record Mark(
      Kind kind, int line, int column, int endLine, int endColumn, @Nullable Directive directive) {
    public Mark {
      required(kind, "kind");
    }
  }

  /** What a mark shows. */
  public enum Kind {
    /** The text that an earlier check matched. */
    MATCHED,
    /** The range in which the failed check looked. */
    SEARCHED,
    /** A match that is forbidden, or on the wrong line. */
    FOUND,
    /** Words that differ in the input closest to the pattern; empty where some are absent. */
    CLOSEST
  }
}
