package dev.jlit.runner.util;

/** Writes text so that a Windows program reads it back from its command line as one argument. */
public final class WindowsQuoting {
  /** Blanks split a word. MSYS's tools, which LLVM's tests use, also act on the last two. */
  private static final String SPECIAL = " \t\"[;";

  private static final String SPECIAL_TO_SHELLS = SPECIAL + "&|<>^(),$'`{}@#*?";

  private WindowsQuoting() {}

  /** For cmd, whether the user types it or a batch file gets it. */
  public static String forShell(String text) {
    if (!needsQuotes(text, SPECIAL_TO_SHELLS)) {
      return text;
    }
    return '"' + escapeQuotes(text).replaceFirst("\\\\+$", "$0$0") + '"';
  }

  /**
   * For a {@link ProcessBuilder}, which escapes no quote, and passes on a word that is in quotes
   * already. Some releases mistake one that ends in {@code \"}, so they get to quote that
   * themselves.
   */
  public static String forProcess(String text, boolean batchFile) {
    boolean quotes = needsQuotes(text, batchFile ? SPECIAL_TO_SHELLS : SPECIAL);
    boolean endsInEscape = text.endsWith("\\");
    return quotes && !endsInEscape ? '"' + escapeQuotes(text) + '"' : escapeQuotes(text);
  }

  private static boolean needsQuotes(String text, String special) {
    return text.isEmpty() || text.chars().anyMatch(c -> special.indexOf(c) >= 0);
  }

  /** Backslashes are plain text, except in a row before a quote. */
  private static String escapeQuotes(String text) {
    StringBuilder escaped = new StringBuilder();
    int backslashes = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      escaped.append(c == '"' ? "\\".repeat(backslashes + 1) : "").append(c);
      backslashes = c == '\\' ? backslashes + 1 : 0;
    }
    return escaped.toString();
  }
}
