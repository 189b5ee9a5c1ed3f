package dev.jlit.runner.util;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** The replacement of Python's {@code re.sub}: text with escapes and references to groups. */
public final class PythonTemplate {
  private static final String ESCAPES = "abfnrtv\\";
  private static final String ESCAPED = "\007\b\f\n\r\t\013\\";

  /** The text before each group, and lastly the text after them all. */
  private final List<String> texts = new ArrayList<>();

  private final List<Integer> groups = new ArrayList<>();

  private PythonTemplate() {}

  /** Throws {@link IllegalArgumentException} where Python raises an error. */
  public static PythonTemplate parse(String source, PythonRegex regex) {
    PythonTemplate template = new PythonTemplate();
    StringBuilder text = new StringBuilder();
    int at = 0;
    while (at < source.length()) {
      char c = source.charAt(at++);
      if (c == '\\') {
        at = template.readEscape(source, at, regex, text);
      } else {
        text.append(c);
      }
    }
    template.texts.add(text.toString());
    return template;
  }

  /** The replacement, if it refers to no group. */
  public @Nullable String plainText() {
    return groups.isEmpty() ? texts.get(0) : null;
  }

  public void expand(MatchResult match, StringBuilder out) {
    for (int i = 0; i < groups.size(); i++) {
      String captured = match.group(groups.get(i));
      out.append(texts.get(i)).append(captured == null ? "" : captured);
    }
    out.append(texts.get(groups.size()));
  }

  private int readEscape(String source, int at, PythonRegex regex, StringBuilder text) {
    if (at == source.length()) {
      throw new IllegalArgumentException("the replacement ends in a backslash");
    }
    char c = source.charAt(at);
    int octalEnd = PythonRegex.octalEnd(source, at);
    if (octalEnd > at) {
      text.append((char) Integer.parseInt(source, at, octalEnd, 8));
      return octalEnd;
    }
    if (PythonRegex.isDigit(c)) {
      int end = PythonRegex.digitsEnd(source, at, 2);
      addGroup(regex.group(source.substring(at, end)), text);
      return end;
    }
    if (source.startsWith("g<", at) && source.indexOf('>', at) > 0) {
      int end = source.indexOf('>', at);
      addGroup(regex.group(source.substring(at + 2, end)), text);
      return end + 1;
    }
    if (ESCAPES.indexOf(c) >= 0) {
      text.append(ESCAPED.charAt(ESCAPES.indexOf(c)));
    } else if (c < 128 && Character.isLetter(c)) {
      throw new IllegalArgumentException("bad escape \\" + c + " in the replacement");
    } else {
      text.append('\\').append(c);
    }
    return at + 1;
  }

  private void addGroup(int group, StringBuilder textBefore) {
    texts.add(textBefore.toString());
    textBefore.setLength(0);
    groups.add(group);
  }
}
