package dev.jlit.filecheck.text;

/** The Levenshtein distance from one text to others, in bytes. Not thread-safe. */
public final class EditDistance {
  private final byte[] from;
  private final int[] row;

  public EditDistance(byte[] from) {
    this.from = from;
    this.row = new int[from.length + 1];
  }

  /**
   * The distance to a range of another text if it is at most {@code limit}, else a larger number.
   * Only the diagonals within the limit are computed (Ukkonen's band), and a hopeless row ends it.
   */
  public int to(byte[] text, int start, int end, int limit) {
    int tooFar = limit + 1;
    int length = end - start;
    if (Math.abs(length - from.length) > limit) {
      return tooFar;
    }
    for (int column = 0; column <= Math.min(from.length, limit); column++) {
      row[column] = column;
    }
    for (int i = 1; i <= length; i++) {
      int first = Math.max(1, i - limit);
      int last = Math.min(from.length, i + limit);
      if (last == i + limit) {
        row[last] = tooFar;
      }
      int diagonal = row[first - 1];
      row[first - 1] = Math.min(i, tooFar);
      int lowest = row[first - 1];
      for (int column = first; column <= last; column++) {
        int replaced = diagonal + (from[column - 1] == text[start + i - 1] ? 0 : 1);
        diagonal = row[column];
        row[column] = Math.min(replaced, Math.min(diagonal, row[column - 1]) + 1);
        lowest = Math.min(lowest, row[column]);
      }
      if (lowest > limit) {
        return tooFar;
      }
    }
    return row[from.length];
  }
}
