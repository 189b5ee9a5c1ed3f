package dev.jlit.filecheck.regex;

import java.util.List;

/** The syntax tree of a regex. Nodes are immutable. */
sealed interface Node {
  /** The maximum of a repeat that has none. */
  int UNBOUNDED = Integer.MAX_VALUE;

  /** A range of an array that nobody changes. Never compared, so the array does no harm. */
  @SuppressWarnings("ArrayRecordComponent")
  record Literal(byte[] bytes, int from, int to) implements Node {
    int length() {
      return to - from;
    }
  }

  /** Bytes from one set, such as {@code .}, {@code [0-9]+} or {@code [a-f]{2,4}}. */
  record Run(ByteSet set, int min, int max) implements Node {}

  /** A repeat of anything but a set. */
  record Repeat(Node body, int min, int max) implements Node {}

  record Sequence(List<Node> items) implements Node {}

  record Choice(List<Node> branches) implements Node {}

  /** Parentheses, numbered from 0 within their fragment. */
  record Group(Node body, int index) implements Node {}

  /** {@code \1} to {@code \9}. The number counts the groups of the whole pattern. */
  record GroupReference(int number) implements Node {}

  /** A fragment whose groups are numbered from {@code firstGroup} in the whole pattern. */
  record Numbered(Node body, int firstGroup) implements Node {}

  /** The text that an earlier capture took. */
  record CaptureReference(int capture) implements Node {}

  /** The edge of a capture. Captures never nest, so their order gives their numbers. */
  enum Mark implements Node {
    OPEN,
    CLOSE
  }

  /** A condition on the bytes either side of a position. */
  enum Anchor implements Node {
    LINE_START,
    LINE_END,
    WORD_START,
    WORD_END;

    /** What lies beyond either end of the searched range, as far as anchors can tell. */
    static final byte OUTSIDE = '\n';

    static byte before(byte[] input, int from, int at) {
      return at == from ? OUTSIDE : input[at - 1];
    }

    static byte after(byte[] input, int at, int to) {
      return at == to ? OUTSIDE : input[at];
    }

    boolean isAboutWords() {
      return this == WORD_START || this == WORD_END;
    }

    boolean holds(byte before, byte after) {
      if (!isAboutWords()) {
        return (this == LINE_START ? before : after) == '\n';
      }
      return Bytes.isWord(before) != Bytes.isWord(after)
          && Bytes.isWord(this == WORD_START ? after : before);
    }
  }
}
