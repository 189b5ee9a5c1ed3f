package dev.jlit.filecheck.regex;

/** Parses a bracket expression such as {@code [^a-z[:digit:]]}. */
final class BracketParser {
  private static final String UNBALANCED = "brackets ([ ]) not balanced";
  private static final String BAD_RANGE = "invalid character range";
  private static final String BAD_CLASS = "invalid character class";
  private static final String BAD_ELEMENT = "invalid collating element";

  private final Cursor in;
  private final boolean[] listed = new boolean[256];

  private BracketParser(Cursor in) {
    this.in = in;
  }

  /** Reads from just after the opening bracket to just after the closing one. */
  static ByteSet parse(Cursor in) throws RegexSyntaxException {
    return new BracketParser(in).set();
  }

  private ByteSet set() throws RegexSyntaxException {
    boolean negated = in.skip('^');
    // Unlike in POSIX, a leading "]" or "-" cannot begin a range.
    if (in.peek() == ']' || in.peek() == '-') {
      listed[in.next()] = true;
    }
    while (!in.skip(']')) {
      requireMore();
      if (in.skip("[:")) {
        namedClass();
      } else if (in.skip("[=")) {
        equivalenceClass();
      } else if (in.sees("-]")) {
        listed[in.next()] = true;
      } else {
        byteOrRange();
      }
    }
    return new ByteSet(listed, negated);
  }

  private void namedClass() throws RegexSyntaxException {
    requireMore();
    StringBuilder name = new StringBuilder();
    while (Bytes.isLetter(in.peek())) {
      name.append((char) in.next());
    }
    String ranges = PosixNames.classRanges(name.toString());
    if (ranges == null) {
      throw new RegexSyntaxException(BAD_CLASS);
    }
    requireMore();
    if (!in.skip(":]")) {
      throw new RegexSyntaxException(BAD_CLASS);
    }
    for (int i = 0; i < ranges.length(); i += 2) {
      addRange(ranges.charAt(i), ranges.charAt(i + 1));
    }
  }

  /** In the C locale a byte is equivalent only to itself. */
  private void equivalenceClass() throws RegexSyntaxException {
    if (in.peek() == '-' || in.peek() == ']') {
      throw new RegexSyntaxException(BAD_ELEMENT);
    }
    listed[element("=]")] = true;
  }

  private void byteOrRange() throws RegexSyntaxException {
    if (in.peek() == '-') {
      throw new RegexSyntaxException(BAD_RANGE);
    }
    int first = rangeEnd();
    boolean range = in.peek(1) != ']' && in.peek(1) != Cursor.END && in.skip('-');
    // LLVM orders bytes as signed numbers, so those over 127 come before NUL.
    addRange((byte) first, (byte) (range ? rangeEnd() : first));
  }

  private void addRange(int first, int last) throws RegexSyntaxException {
    if (first > last) {
      throw new RegexSyntaxException(BAD_RANGE);
    }
    for (int b = first; b <= last; b++) {
      listed[b & 0xff] = true;
    }
  }

  private int rangeEnd() throws RegexSyntaxException {
    return in.skip("[.") ? element(".]") : in.next();
  }

  /** A single byte, or the name of one. */
  private int element(String closer) throws RegexSyntaxException {
    StringBuilder name = new StringBuilder();
    while (!in.skip(closer)) {
      requireMore();
      name.append((char) in.next());
    }
    int b = name.length() == 1 ? name.charAt(0) : PosixNames.namedByte(name.toString());
    if (b < 0) {
      throw new RegexSyntaxException(BAD_ELEMENT);
    }
    return b;
  }

  private void requireMore() throws RegexSyntaxException {
    if (in.atEnd()) {
      throw new RegexSyntaxException(UNBALANCED);
    }
  }
}
