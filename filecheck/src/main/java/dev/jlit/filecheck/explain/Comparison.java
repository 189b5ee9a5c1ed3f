package dev.jlit.filecheck.explain;

import java.util.ArrayList;
import java.util.List;

/**
 * A pattern beside a part of one input line, word by word.
 *
 * @param line the input line, counted from 1
 * @param before the input just before the first piece, cut if long
 * @param pieces the whole pattern, and the input that stands for it
 * @param after the input just after the last piece, cut if long
 * @param similarity how much of the pattern's words the input has, in percent
 * @param unrivalled whether no different input comes about as close
 */
public record Comparison(
    int line, String before, List<Piece> pieces, String after, int similarity, boolean unrivalled) {
  /** Copies the list. */
  public Comparison {
    pieces = List.copyOf(pieces);
  }

  /**
   * A stretch of the pattern, and its counterpart in the input.
   *
   * @param written the pattern's text, with its blanks as the matcher sees them
   * @param expected the same, with the values of its variables
   */
  public record Piece(Verdict verdict, String written, String expected, String actual) {}

  /** How a piece compares. */
  public enum Verdict {
    /** The input matches. */
    SAME,
    /** Plain text differs. */
    TEXT,
    /** A variable's value differs. */
    VALUE,
    /** A regex does not match, or several sorts of thing differ side by side. */
    OTHER
  }

  /** The pieces that do not match. */
  public List<Piece> differences() {
    List<Piece> differences = new ArrayList<>();
    for (Piece piece : pieces) {
      if (piece.verdict() != Verdict.SAME) {
        differences.add(piece);
      }
    }
    return differences;
  }
}
