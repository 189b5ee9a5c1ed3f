package dev.jlit.runner.ci.report;

/** Shortens text for reports with little room. */
final class Clip {
  private Clip() {}

  static String start(String text, int limit) {
    return text.length() <= limit ? text : text.substring(0, whole(text, limit)) + "…";
  }

  /** The start and the end, on one line. */
  static String middle(String text, int limit) {
    return text.length() <= limit
        ? text
        : start(text, limit / 2) + text.substring(whole(text, text.length() - limit / 2));
  }

  /** The start and the end, which in a log say what ran and how it ended. */
  static String ends(String text, int limit) {
    if (text.length() <= limit) {
      return text;
    }
    int from = whole(text, limit / 2);
    int to = whole(text, text.length() - limit / 2);
    return text.substring(0, from)
        + "\n["
        + (to - from)
        + " characters left out]\n"
        + text.substring(to);
  }

  /** The index, or the one before if that would split a character. */
  private static int whole(String text, int index) {
    return Character.isLowSurrogate(text.charAt(index)) ? index - 1 : index;
  }
}
