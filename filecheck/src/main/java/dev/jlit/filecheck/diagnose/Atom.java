package dev.jlit.filecheck.diagnose;

import dev.jlit.filecheck.regex.Regex;
import dev.jlit.filecheck.syntax.Part;
import dev.jlit.filecheck.text.Ascii;

/** The smallest part of a pattern that is compared with the input. */
sealed interface Atom {
  /** Its text in the pattern. */
  String written();

  /** What it costs to do without it. */
  int weight();

  /** One token of plain text. */
  @SuppressWarnings("ArrayRecordComponent")
  record Token(String written, byte[] text) implements Atom {
    boolean isWord() {
      return Ascii.isNamePart(text[0]);
    }

    @Override
    public int weight() {
      if (isWord()) {
        return weightOfWord(text.length);
      }
      // Quotes and brackets weigh more, so that a comparison takes in whole arguments.
      return Ascii.isBlank(text[0]) ? 5 : "\"'()[]{}<>".indexOf(text[0]) >= 0 ? 30 : 10;
    }
  }

  /**
   * An argument whose option is not in the input. It is compared with nothing, since some other
   * option always looks a little like it.
   *
   * @param option its name, such as {@code --lto-partitions}
   * @param hasBlocks whether the argument holds a regex or a variable
   */
  record LoneOption(String written, String option, boolean hasBlocks, int weight) implements Atom {}

  /** The value of a variable or expression. */
  @SuppressWarnings("ArrayRecordComponent")
  record Value(String written, byte[] text) implements Atom {
    @Override
    public int weight() {
      return weightOfWord(text.length);
    }
  }

  /**
   * A regex or a capture.
   *
   * @param part what it is in the pattern
   * @param leading matches at the start of a range
   * @param whole matches all of a range
   * @param open whether it starts with {@code .*}, and so matches all that it would from later on
   * @param run whether it repeats one set of characters, and so matches every start of its matches
   */
  record Wildcard(
      String written,
      Part part,
      Regex leading,
      Regex whole,
      boolean open,
      boolean run,
      boolean startsLine,
      boolean endsLine)
      implements Atom {
    @Override
    public int weight() {
      return 60;
    }
  }

  static int weightOfWord(int length) {
    return 20 + 10 * Math.min(length, 10);
  }
}
