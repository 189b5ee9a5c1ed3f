package dev.jlit.filecheck.explain;

/**
 * One way in which the input differs from a pattern, in whole words. It names no place, so equal
 * changes in different tests are one cause.
 *
 * @param expected the pattern's words; empty for {@link Sort#EXTRA}
 * @param found the input's words; empty for {@link Sort#ABSENT} and {@link Sort#MOVED}
 */
public record Change(Sort sort, String expected, String found) {
  private static final int WORDS_WIDTH = 60;

  /** What has happened to the words. */
  public enum Sort {
    /** Others stand in their place. */
    REPLACED,
    /** The input lacks them there. */
    ABSENT,
    /** The pattern lacks them. */
    EXTRA,
    /** They are elsewhere on the line. */
    MOVED
  }

  /** Such as "`-O2` is absent", without control characters. */
  public String phrase() {
    return switch (sort) {
      case REPLACED -> "expected " + shown(expected, found) + ", found " + shown(found, expected);
      case ABSENT -> shown(expected, "") + " is absent";
      case EXTRA ->
          (found.equals("\n")
                  ? "a line break"
                  : found.isEmpty() ? "an empty line" : shown(found, ""))
              + " is extra";
      case MOVED -> shown(expected, "") + " has moved";
    };
  }

  /** Long words lose the start that they share with their counterpart, and then their middle. */
  private static String shown(String words, String other) {
    int shared = 0;
    while (shared < Math.min(words.length(), other.length())
        && words.charAt(shared) == other.charAt(shared)) {
      shared++;
    }
    String kept = words;
    if (Math.max(words.length(), other.length()) > WORDS_WIDTH) {
      kept = Terminal.tail(words.substring(0, shared), WORDS_WIDTH / 3) + words.substring(shared);
    }
    return "`" + Terminal.fit(Terminal.harmless(kept), WORDS_WIDTH) + "`";
  }
}
