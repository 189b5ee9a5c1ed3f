package dev.jlit.filecheck.text;

/** Deals with byte order marks and line ends that would let a negative check pass unnoticed. */
public final class Encodings {
  private static final int MARK_BYTES = 3;
  private static final int SAMPLE_BYTES = 4096;

  private Encodings() {}

  /** Whether a text starts with a UTF-16 byte order mark and has NUL bytes soon after it. */
  public static boolean isUtf16(Source source) {
    byte[] text = source.bytes();
    int end = Math.min(source.length(), SAMPLE_BYTES);
    int mark = end < 2 ? 0 : (text[0] & 0xFF) << 8 | (text[1] & 0xFF);
    return (mark == 0xFFFE || mark == 0xFEFF) && Ascii.find(text, 2, end, '\0') < end;
  }

  /** Whether a UTF-8 byte order mark starts at an offset. */
  public static boolean hasMarkAt(Source source, int offset) {
    byte[] text = source.bytes();
    return source.length() - offset >= MARK_BYTES
        && text[offset] == (byte) 0xEF
        && text[offset + 1] == (byte) 0xBB
        && text[offset + 2] == (byte) 0xBF;
  }

  /** Drops the byte order mark at the start of a text, whose array it takes over. */
  public static Source withoutMark(Source source) {
    int length = source.length() - MARK_BYTES;
    System.arraycopy(source.bytes(), MARK_BYTES, source.bytes(), 0, length);
    return new Source(source.name(), source.bytes(), length);
  }

  /** Turns each CR into LF if that is how the lines end: there is no LF, and no NUL either. */
  public static void repairLoneCarriageReturns(Source source) {
    byte[] text = source.bytes();
    int length = source.length();
    for (int at = 0; at < length; at++) {
      if (text[at] == '\n' || text[at] == 0) {
        return;
      }
    }
    for (int at = 0; at < length; at++) {
      if (text[at] == '\r') {
        text[at] = '\n';
      }
    }
  }
}
