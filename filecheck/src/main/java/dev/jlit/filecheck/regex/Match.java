package dev.jlit.filecheck.regex;

/** Where a pattern and its captures matched. Offsets index the input; ends are exclusive. */
public final class Match {
  private final int start;
  private final int end;
  private final int[] captureBounds;

  Match(int start, int end, int[] captureBounds) {
    this.start = start;
    this.end = end;
    this.captureBounds = captureBounds;
  }

  /** Where the match starts. */
  public int start() {
    return start;
  }

  /** Where the match ends. */
  public int end() {
    return end;
  }

  /** Where a capture starts, given its number from {@link Regex.Builder#capture}. */
  public int start(int capture) {
    return captureBounds[2 * capture];
  }

  /** Where a capture ends. */
  public int end(int capture) {
    return captureBounds[2 * capture + 1];
  }

  /** The bounds of the match and then of each capture, such as {@code 2-7 2-3 5-7}. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder().append(start).append('-').append(end);
    for (int i = 0; i < captureBounds.length; i++) {
      text.append(i % 2 == 0 ? ' ' : '-').append(captureBounds[i]);
    }
    return text.toString();
  }
}
