package dev.jlit.filecheck.explain;

import java.util.ArrayList;
import java.util.List;

/**
 * A pattern beside a part of one input line, word by word.
 *
 * @param line the input line, counted from 1
 * @param column where the first piece starts on it, counted from 1
 * @param before the input just before the first piece, cut if long
 * @param pieces the whole pattern, and the input that stands for it
 * @param after the input just after the last piece, cut if long
 * @param isCutAtEnd whether the line goes on after that
 * @param similarity how much of the pattern's words the input has, in percent
 * @param unrivalled whether no different input comes about as close
 */
public record Comparison(
    int line,
    int column,
    String before,
    List<Piece> pieces,
    String after,
    boolean isCutAtEnd,
    int similarity,
    boolean unrivalled) {
  /** Shorter shared ends stay a part of the difference. */
  private static final int NARROWED_CHARS = 8;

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

  /**
   * The pieces to show. Where a differing piece starts or ends as its input does, as two long paths
   * may, those ends become pieces that are the same, so that only the difference is marked.
   */
  public List<Piece> narrowed() {
    List<Piece> narrowed = new ArrayList<>();
    for (Piece piece : pieces) {
      String expected = piece.expected();
      String actual = piece.actual();
      int head = piece.verdict() == Verdict.SAME ? 0 : sharedWords(expected, actual);
      int tail =
          piece.verdict() == Verdict.SAME
              ? 0
              : sharedWords(reversed(expected.substring(head)), reversed(actual.substring(head)));
      if (head + tail < NARROWED_CHARS) {
        narrowed.add(piece);
        continue;
      }
      String middle = expected.substring(head, expected.length() - tail);
      addSame(narrowed, expected.substring(0, head));
      narrowed.add(
          new Piece(
              piece.verdict(), middle, middle, actual.substring(head, actual.length() - tail)));
      addSame(narrowed, expected.substring(expected.length() - tail));
    }
    return narrowed;
  }

  private static void addSame(List<Piece> pieces, String text) {
    if (!text.isEmpty()) {
      pieces.add(new Piece(Verdict.SAME, text, text, text));
    }
  }

  /** The length of the common start, up to its last punctuation mark or blank. */
  private static int sharedWords(String one, String other) {
    int words = 0;
    for (int at = 0;
        at < Math.min(one.length(), other.length()) && one.charAt(at) == other.charAt(at);
        at++) {
      char c = one.charAt(at);
      words = c < 0x80 && c != '_' && !Character.isLetterOrDigit(c) ? at + 1 : words;
    }
    return words;
  }

  private static String reversed(String text) {
    return new StringBuilder(text).reverse().toString();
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
