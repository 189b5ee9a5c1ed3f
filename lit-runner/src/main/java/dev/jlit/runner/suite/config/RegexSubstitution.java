package dev.jlit.runner.suite.config;

import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.PythonRegex;
import dev.jlit.runner.util.PythonTemplate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * Python's {@code re.sub}. LLVM's configs have some 200 of these and a line uses two or three, so a
 * pattern is compiled only once a line holds the text that every match must contain.
 */
final class RegexSubstitution implements Substitution {
  private final String pattern;
  private final String replacement;
  private volatile @Nullable Parsed parsed;
  private volatile @Nullable Pattern compiled;

  private record Parsed(PythonRegex regex, PythonTemplate template) {}

  RegexSubstitution(String pattern, String replacement) {
    this.pattern = pattern;
    this.replacement = replacement;
  }

  @Override
  public String pattern() {
    return pattern;
  }

  @Override
  public String replacement() {
    return replacement;
  }

  @Override
  public String apply(String text) {
    try {
      return replace(text, parse());
    } catch (IllegalArgumentException e) {
      String cause = e instanceof PatternSyntaxException s ? s.getDescription() : e.getMessage();
      throw new JlitException(
          "bad substitution of '" + pattern + "' by '" + replacement + "': " + cause, e);
    }
  }

  private Parsed parse() {
    Parsed result = parsed;
    if (result == null) {
      PythonRegex regex = PythonRegex.parse(pattern);
      result = new Parsed(regex, PythonTemplate.parse(replacement, regex));
      parsed = result;
    }
    return result;
  }

  private String replace(String text, Parsed rule) {
    String required = rule.regex().requiredText();
    if (!text.contains(required)) {
      return text;
    }
    String plainReplacement = rule.template().plainText();
    if (rule.regex().isPlainText() && plainReplacement != null) {
      return text.replace(required, plainReplacement);
    }
    Pattern regex = compiled;
    if (regex == null) {
      regex = rule.regex().toPattern();
      compiled = regex;
    }
    StringBuilder result = new StringBuilder();
    int copied = 0;
    for (Matcher match = regex.matcher(text); match.find(); copied = match.end()) {
      result.append(text, copied, match.start());
      rule.template().expand(match, result);
    }
    return result.append(text, copied, text.length()).toString();
  }
}
