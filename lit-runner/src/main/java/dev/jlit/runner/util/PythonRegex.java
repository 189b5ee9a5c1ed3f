package dev.jlit.runner.util;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * A regular expression in Python's syntax, translated to Java's.
 *
 * <p>The two look alike but differ silently: in Python {@code %{name}} is plain text, {@code [} and
 * {@code &&} are plain inside a set, and {@code \w} knows Unicode. Conditional groups, which Java
 * lacks, are refused.
 */
public final class PythonRegex {
  private final String source;
  private final StringBuilder java = new StringBuilder();
  private final Map<String, Integer> groupNames = new HashMap<>();
  private int at;
  private int groupCount;
  private int depth;
  private boolean verbose;
  private boolean ascii;

  /** The run of plain characters, outside any group, that ends at {@link #at}. */
  private final StringBuilder run = new StringBuilder();

  private String longestRun = "";
  private boolean runsAreRequired = true;
  private boolean plain = true;

  private PythonRegex(String source) {
    this.source = source;
  }

  /** Throws {@link PatternSyntaxException} if the pattern is malformed. */
  public static Pattern compile(String pattern) {
    return parse(pattern).toPattern();
  }

  /** Translates without compiling. Throws {@link PatternSyntaxException}. */
  public static PythonRegex parse(String pattern) {
    PythonRegex regex = new PythonRegex(pattern);
    while (regex.at < pattern.length()) {
      regex.translateNext();
    }
    if (regex.depth != 0) {
      throw regex.error("unbalanced parenthesis");
    }
    regex.endRun();
    return regex;
  }

  public Pattern toPattern() {
    int flags = Pattern.UNIX_LINES | (ascii ? 0 : Pattern.UNICODE_CHARACTER_CLASS);
    try {
      return Pattern.compile(java.toString(), flags);
    } catch (PatternSyntaxException e) {
      throw error(e.getDescription());
    }
  }

  /** Text that every match contains; possibly empty. */
  public String requiredText() {
    return runsAreRequired ? longestRun : "";
  }

  /** Whether the pattern matches {@link #requiredText} and nothing else. */
  public boolean isPlainText() {
    return plain && !longestRun.isEmpty();
  }

  /** The number of the group with this name or number. */
  int group(String name) {
    boolean numeric = !name.isEmpty() && digitsEnd(name, 0, 9) == name.length();
    int group = numeric ? Integer.parseInt(name) : groupNames.getOrDefault(name, -1);
    if (group < 0 || group > groupCount) {
      throw error("there is no group " + name);
    }
    return group;
  }

  private void translateNext() {
    int c = next();
    switch (c) {
      case '\\' -> escape(false);
      case '[' -> set();
      case '(' -> openGroup();
      case ')' -> {
        operator(")");
        if (--depth < 0) {
          throw error("unbalanced parenthesis");
        }
      }
      case '|' -> {
        runsAreRequired &= depth > 0;
        operator("|");
      }
      case '*', '+', '?' -> repeat(Character.toString(c));
      case '{' -> braces();
      case '.', '^', '$' -> operator(Character.toString(c));
      default -> {
        if (verbose && c == '#') {
          int end = source.indexOf('\n', at);
          at = end < 0 ? source.length() : end;
        } else if (!verbose || !Character.isWhitespace(c)) {
          literal(c, false);
        }
      }
    }
  }

  private void braces() {
    int minEnd = digitsEnd(source, at, 9);
    int end = source.startsWith(",", minEnd) ? digitsEnd(source, minEnd + 1, 9) : minEnd;
    if (end == at || !source.startsWith("}", end)) {
      literal('{', false);
      return;
    }
    repeat((minEnd == at ? "{0" : "{") + source.substring(at, end + 1));
    at = end + 1;
  }

  private void repeat(String quantifier) {
    if (java.isEmpty()) {
      throw error("nothing to repeat");
    }
    if (!run.isEmpty()) {
      run.setLength(run.offsetByCodePoints(run.length(), -1));
    }
    operator(quantifier);
  }

  private void openGroup() {
    if (skip("?#")) {
      readUntil(')');
    } else if (skip("?P=")) {
      backReference(readUntil(')'));
    } else if (skip("?(")) {
      throw error("conditional groups are not supported");
    } else if (skip("?P<")) {
      if (groupNames.put(readUntil('>'), ++groupCount) != null) {
        throw error("two groups have one name");
      }
      enter("(");
    } else if (!skip("?")) {
      groupCount++;
      enter("(");
    } else if (skip("<=") || skip("<!")) {
      enter("(?<" + source.charAt(at - 1));
    } else if (skip(":") || skip("=") || skip("!") || skip(">")) {
      enter("(?" + source.charAt(at - 1));
    } else {
      flags();
    }
  }

  private void flags() {
    StringBuilder flags = new StringBuilder("(?");
    int c = next();
    for (; c != ')' && c != ':'; c = next()) {
      switch (c) {
        case 'i', 'm', 's', '-' -> flags.appendCodePoint(c);
        case 'x' -> verbose = true;
        case 'a' -> ascii = true;
        case 'u' -> ascii = false;
        default -> throw error("unknown extension ?" + Character.toString(c));
      }
    }
    if (c == ':') {
      enter(flags + ":");
    } else {
      runsAreRequired = false;
      operator(flags.length() > 2 ? flags + ")" : "");
    }
  }

  private void set() {
    operator(skip("^") ? "[^" : "[");
    do {
      setMember();
      if (!source.startsWith("-]", at) && skip("-")) {
        java.append('-');
        setMember();
      }
    } while (!skip("]"));
    java.append(']');
  }

  private void setMember() {
    int c = next();
    if (c == '\\') {
      escape(true);
    } else {
      literal(c, true);
    }
  }

  private void escape(boolean inSet) {
    int start = at;
    int c = next();
    int octalEnd = inSet && isDigit(c) ? digitsEnd(source, start, 3) : octalEnd(source, start);
    if (octalEnd > start) {
      at = start;
      literal(number(octalEnd - start, 8), inSet);
    } else if (isDigit(c)) {
      at = digitsEnd(source, start, 2);
      backReference(source.substring(start, at));
    } else if (!inSet && "AbBZ".indexOf(c) >= 0) {
      operator(c == 'Z' ? "\\z" : "\\" + (char) c);
    } else if ("dDsSwW".indexOf(c) >= 0) {
      operator("\\" + (char) c);
    } else {
      literal(escapedCharacter(c), inSet);
    }
  }

  private int escapedCharacter(int c) {
    int control = "abfnrtv".indexOf(c);
    if (control >= 0) {
      return "\007\b\f\n\r\t\013".charAt(control);
    }
    if (c == 'x' || c == 'u' || c == 'U') {
      return number(c == 'x' ? 2 : c == 'u' ? 4 : 8, 16);
    }
    if (c == 'N' && skip("{")) {
      String name = readUntil('}');
      try {
        return Character.codePointOf(name);
      } catch (IllegalArgumentException e) {
        throw error("there is no character named " + name);
      }
    }
    if (c < 128 && Character.isLetter(c)) {
      throw error("bad escape \\" + (char) c);
    }
    return c;
  }

  private int number(int digits, int radix) {
    long value = 0;
    for (int i = 0; i < digits; i++) {
      int digit = Character.digit(next(), radix);
      value = value * radix + digit;
      if (digit < 0 || value > Character.MAX_CODE_POINT) {
        throw error("bad numeric escape");
      }
    }
    return (int) value;
  }

  private void backReference(String name) {
    operator("(?:\\" + group(name) + ")");
  }

  private void literal(int c, boolean inSet) {
    if (c < 128 && !Character.isLetterOrDigit(c)) {
      java.append('\\');
    }
    java.appendCodePoint(c);
    if (depth == 0 && !inSet) {
      run.appendCodePoint(c);
    }
  }

  private void enter(String opening) {
    operator(opening);
    depth++;
  }

  private void operator(String text) {
    plain = false;
    endRun();
    java.append(text);
  }

  private void endRun() {
    if (run.length() > longestRun.length()) {
      longestRun = run.toString();
    }
    run.setLength(0);
  }

  private int next() {
    if (at == source.length()) {
      throw error("the pattern ends too early");
    }
    int c = source.codePointAt(at);
    at += Character.charCount(c);
    return c;
  }

  private boolean skip(String text) {
    boolean present = source.startsWith(text, at);
    at += present ? text.length() : 0;
    return present;
  }

  private String readUntil(char closer) {
    int end = source.indexOf(closer, at);
    if (end < 0) {
      throw error("missing " + closer);
    }
    String text = source.substring(at, end);
    at = end + 1;
    return text;
  }

  private PatternSyntaxException error(String description) {
    return new PatternSyntaxException(description, source, -1);
  }

  /** The end of an octal escape, which has a leading zero or three digits; else {@code start}. */
  static int octalEnd(String text, int start) {
    int end = start;
    while (end < Math.min(text.length(), start + 3)
        && isDigit(text.charAt(end))
        && text.charAt(end) < '8') {
      end++;
    }
    return text.startsWith("0", start) || end == start + 3 ? end : start;
  }

  static int digitsEnd(String text, int start, int most) {
    int end = start;
    while (end < Math.min(text.length(), start + most) && isDigit(text.charAt(end))) {
      end++;
    }
    return end;
  }

  static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }
}
