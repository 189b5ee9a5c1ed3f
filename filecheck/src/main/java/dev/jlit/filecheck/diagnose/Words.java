package dev.jlit.filecheck.diagnose;

import dev.jlit.filecheck.text.Ascii;
import dev.jlit.filecheck.text.Range;
import dev.jlit.filecheck.text.Source;

/** Cuts text into tokens: a run of letters, digits and underscores, or else one character. */
final class Words {
  private Words() {}

  /** The end of the token that starts at an offset, or that the offset is in. */
  static int end(byte[] text, int start, int limit) {
    int at = start + 1;
    while (at < limit && !isBoundary(text, at)) {
      at++;
    }
    return at;
  }

  /** Whether one token ends and another starts between this byte and the one before it. */
  static boolean isBoundary(byte[] text, int at) {
    boolean insideCharacter = (text[at] & 0xC0) == 0x80;
    return !insideCharacter && !(Ascii.isNamePart(text[at - 1]) && Ascii.isNamePart(text[at]));
  }

  /** Whether a range cuts no word in two, nor a name such as {@code -mlink-bitcode}. */
  static boolean isWhole(Source input, Range range) {
    return !splitsName(input, range.start()) && !splitsName(input, range.end());
  }

  private static boolean splitsName(Source input, int at) {
    boolean wordBefore = isNamePart(input, at - 1);
    boolean wordAfter = isNamePart(input, at);
    return (wordBefore && wordAfter)
        || (wordBefore && isDash(input, at) && isNamePart(input, at + 1))
        || (wordAfter && isDash(input, at - 1) && isNamePart(input, at - 2));
  }

  private static boolean isNamePart(Source input, int at) {
    return at >= 0 && at < input.length() && Ascii.isNamePart(input.bytes()[at]);
  }

  private static boolean isDash(Source input, int at) {
    return at >= 0 && at < input.length() && input.bytes()[at] == '-';
  }

  /** How alike two words are, in percent, judged by what they start and end with. */
  static int likeness(byte[] word, byte[] text, int start, int end) {
    int shorter = Math.min(word.length, end - start);
    int head = 0;
    while (head < shorter && fold(word[head]) == fold(text[start + head])) {
      head++;
    }
    int tail = 0;
    while (head + tail < shorter
        && fold(word[word.length - 1 - tail]) == fold(text[end - 1 - tail])) {
      tail++;
    }
    int shared = Math.min(95, 100 * (head + tail) / Math.max(word.length, end - start));
    // Two numbers, or two names that differ only in their numbers, stand for the same thing.
    int stem = stemLength(word, 0, word.length);
    boolean renumbered =
        stem < word.length
            && stem <= head
            && stem < end - start
            && stem == stemLength(text, start, end);
    return renumbered ? 50 + shared / 8 : shared;
  }

  static boolean hasDigit(byte[] word) {
    return stemLength(word, 0, word.length) < word.length;
  }

  private static int stemLength(byte[] text, int start, int end) {
    int at = start;
    while (at < end && !Ascii.isDigit(text[at])) {
      at++;
    }
    return at - start;
  }

  private static int fold(byte c) {
    return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c;
  }
}
