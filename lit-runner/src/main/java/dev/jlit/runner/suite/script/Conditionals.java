package dev.jlit.runner.suite.script;

/** Expands {@code %if feature %{ then %} %else %{ otherwise %}}, which may nest. */
final class Conditionals {
  /** Picks a branch. */
  @FunctionalInterface
  interface Choice {
    boolean holds(Condition condition) throws ScriptException;
  }

  private static final int MAX_NESTING = 200;
  private static final String IF = "%if ";
  private static final String ELSE = "%else";
  private static final String OPEN = "%{";
  private static final String CLOSE = "%}";

  private final String text;
  private final int line;
  private final Choice choice;
  private int at;

  private Conditionals(String text, int line, Choice choice) {
    this.text = text;
    this.line = line;
    this.choice = choice;
  }

  static String expand(String text, int line, Choice choice) throws ScriptException {
    return text.contains(IF) ? new Conditionals(text, line, choice).sequence(0) : text;
  }

  /** Reads to the end of the text or, inside a branch, past the brace that closes it. */
  private String sequence(int depth) throws ScriptException {
    if (depth > MAX_NESTING) {
      throw new ScriptException(line, "%if nests deeper than " + MAX_NESTING);
    }
    StringBuilder result = new StringBuilder();
    while (at < text.length()) {
      if (take(IF)) {
        result.append(conditional(depth));
      } else if (depth > 0 && take(CLOSE)) {
        return result.toString();
      } else {
        result.append(text.charAt(at++));
      }
    }
    if (depth > 0) {
      throw new ScriptException(line, "a branch of %if is not closed by '%}'");
    }
    return result.toString();
  }

  private String conditional(int depth) throws ScriptException {
    int open = text.indexOf(OPEN, at);
    if (open < 0) {
      throw new ScriptException(line, "%if needs '%{' after its condition");
    }
    boolean holds = choice.holds(new Condition(text.substring(at, open).strip(), line));
    at = open + OPEN.length();
    String then = sequence(depth + 1);
    int end = at;
    skipBlanks();
    if (!take(ELSE)) {
      at = end;
      return holds ? then : "";
    }
    skipBlanks();
    if (!take(OPEN)) {
      throw new ScriptException(line, "%else needs '%{' after it");
    }
    String otherwise = sequence(depth + 1);
    return holds ? then : otherwise;
  }

  private void skipBlanks() {
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
  }

  private boolean take(String token) {
    boolean present = text.startsWith(token, at);
    at += present ? token.length() : 0;
    return present;
  }
}
