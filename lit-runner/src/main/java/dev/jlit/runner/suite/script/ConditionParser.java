package dev.jlit.runner.suite.script;

import dev.jlit.runner.util.PythonRegex;
import dev.jlit.runner.util.Truth;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Evaluates a {@link Condition} by recursive descent. It never short-circuits past a fault. */
final class ConditionParser {
  private static final int MAX_NESTING = 200;

  private final Condition condition;
  private final String text;
  private final Features features;
  private final Set<String> names = new LinkedHashSet<>();
  private int at;
  private int depth;

  ConditionParser(Condition condition, Features features) {
    this.condition = condition;
    this.text = condition.text();
    this.features = features;
  }

  Truth evaluate() throws ScriptException {
    Truth value = anyOf();
    if (at < text.length()) {
      throw expected("'&&', '||' or the end");
    }
    return value;
  }

  Set<String> names() {
    return names;
  }

  private Truth anyOf() throws ScriptException {
    Truth value = allOf();
    while (take("||")) {
      value = value.or(allOf());
    }
    return value;
  }

  private Truth allOf() throws ScriptException {
    Truth value = operand();
    while (take("&&")) {
      value = value.and(operand());
    }
    return value;
  }

  private Truth operand() throws ScriptException {
    boolean negated = false;
    while (take("!")) {
      negated = !negated;
    }
    if (!take("(")) {
      return negated ? feature().not() : feature();
    }
    if (++depth > MAX_NESTING) {
      throw new ScriptException(condition.line(), "parentheses nest deeper than " + MAX_NESTING);
    }
    Truth value = anyOf();
    if (!take(")")) {
      throw expected("')'");
    }
    depth--;
    return negated ? value.not() : value;
  }

  private Truth feature() throws ScriptException {
    int start = at;
    StringBuilder regex = new StringBuilder();
    while (at < text.length()) {
      char c = text.charAt(at);
      int close = text.startsWith("{{", at) ? text.indexOf("}}", at + 3) : -1;
      if (close >= 0) {
        regex.append("(?:").append(text, at + 2, close).append(')');
        at = close + 2;
      } else if (c < 128 && (Character.isLetterOrDigit(c) || "-+=._".indexOf(c) >= 0)) {
        regex.append(c == '+' || c == '.' ? "\\" : "").append(c);
        at++;
      } else {
        break;
      }
    }
    if (at == start) {
      throw expected("a feature, '!' or '('");
    }
    String name = text.substring(start, at);
    names.add(name);
    boolean present =
        name.contains("{{")
            ? anyFeatureMatches(regex.toString())
            : name.equals("true") || features.present().contains(name);
    return present ? Truth.YES : features.beyondPresent(name);
  }

  private boolean anyFeatureMatches(String regex) throws ScriptException {
    try {
      Pattern pattern = PythonRegex.compile(regex);
      return pattern.matcher("true").matches()
          || features.present().stream().anyMatch(feature -> pattern.matcher(feature).matches());
    } catch (PatternSyntaxException e) {
      throw new ScriptException(
          condition.line(), "bad regex in '" + text + "': " + e.getDescription());
    }
  }

  private boolean take(String token) {
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
    boolean present = text.startsWith(token, at);
    at += present ? token.length() : 0;
    return present;
  }

  private ScriptException expected(String what) {
    String place = at == text.length() ? "at the end" : "at '" + text.substring(at) + "'";
    return new ScriptException(
        condition.line(), "expected " + what + " " + place + " in the condition '" + text + "'");
  }
}
