package dev.jlit.runner.util;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Spots what bash would act on and the internal shell takes for text, to explain a failure. */
public final class BashForms {
  private static final Pattern EXPANSION =
      Pattern.compile("(`)|(\\$\\()|(\\$(?:\\?|\\{?[A-Za-z_]\\w*+}?))");

  private static final Pattern SYNTAX =
      Pattern.compile(
          "([<>]\\()|(<<)|(?:^|[|;&(])\\s*+(?:((?:!|not)\\s++\\()"
              + "|(if|for|while|until|case|source|set|exec|eval|exit|trap|\\{|\\[\\[)(?!\\S))");

  private BashForms() {}

  /** A sentence about the first such form in the line, or null. */
  public static @Nullable String note(String line) {
    String form = firstIn(line);
    return form == null ? null : "the internal shell has no " + form + "; that needs sh -c '...'";
  }

  private static @Nullable String firstIn(String line) {
    Matcher expansion = EXPANSION.matcher(withoutQuoted(line, true));
    if (expansion.find()) {
      if (expansion.group(3) != null) {
        return "variables, such as " + expansion.group(3);
      }
      return expansion.group(1) != null ? "backticks" : "$(...)";
    }
    Matcher syntax = SYNTAX.matcher(withoutQuoted(line, false));
    if (!syntax.find()) {
      return null;
    }
    if (syntax.group(1) != null) {
      return syntax.group(1) + "...)";
    }
    if (syntax.group(2) != null) {
      return "<<";
    }
    return syntax.group(3) != null ? "negation of (...)" : "'" + syntax.group(4) + "'";
  }

  /** The line with a dot for each quoted character. */
  private static String withoutQuoted(String line, boolean keepDoubleQuoted) {
    char[] text = line.toCharArray();
    char quote = 0;
    for (int i = 0; i < text.length; i++) {
      char c = text[i];
      if (c == '\\' && quote != '\'' && i + 1 < text.length) {
        text[++i] = '.';
      } else if (c == quote) {
        quote = 0;
      } else if (quote == 0 && (c == '\'' || c == '"')) {
        quote = c;
      } else if (quote == '\'' || (quote == '"' && !keepDoubleQuoted)) {
        text[i] = '.';
      }
    }
    return new String(text);
  }
}
