package dev.jlit.filecheck.regex;

/** An immutable set of bytes, in two versions: as written, and with case ignored. */
final class ByteSet {
  /** Selects the set as written. */
  static final int EXACT = 1;

  /** Selects the set with case ignored. */
  static final int FOLDED = 2;

  private final byte[] versions = new byte[256];

  /**
   * Case is folded before negation, so {@code [^a]} without case excludes "A" too. A negated set
   * never holds the newline.
   */
  ByteSet(boolean[] listed, boolean negated) {
    for (int b = 0; b < 256; b++) {
      boolean exact = listed[b];
      boolean folded = exact || (Bytes.isLetter(b) && listed[b ^ Bytes.CASE_BIT]);
      versions[b] = (byte) ((exact == negated ? 0 : EXACT) | (folded == negated ? 0 : FOLDED));
    }
    if (negated) {
      versions['\n'] = 0;
    }
  }

  static int version(boolean ignoreCase) {
    return ignoreCase ? FOLDED : EXACT;
  }

  boolean contains(byte b, int version) {
    return (versions[b & 0xff] & version) != 0;
  }

  /** The first offset in the range whose byte is not in the set, or {@code to}. */
  int skip(byte[] input, int from, int to, int version) {
    byte[] table = versions;
    int at = from;
    while (at < to && (table[input[at] & 0xff] & version) != 0) {
      at++;
    }
    return at;
  }
}
