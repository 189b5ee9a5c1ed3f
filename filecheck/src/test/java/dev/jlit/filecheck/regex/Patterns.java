package dev.jlit.filecheck.regex;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lets tests write patterns as FileCheck does. */
final class Patterns {
  private static final Pattern PART =
      Pattern.compile(
          "\\{\\{(?<fragment>.*?)}}|\\[\\[(?<use>\\w+)]]"
              + "|\\[\\[(?<name>\\w+):(?<regex>(?:\\[\\^?(?:\\[:.*?:]|[^]])+]|.)*?)]]"
              + "|(?<literal>(?:(?!\\{\\{|\\[\\[).)+)",
          Pattern.DOTALL);

  private Patterns() {}

  static Regex compile(String pattern, boolean ignoreCase) {
    Regex.Builder builder = Regex.builder(ignoreCase);
    List<String> names = new ArrayList<>();
    for (Matcher part = PART.matcher(pattern); part.find(); ) {
      if (part.group("fragment") != null) {
        builder.fragment(fragment(part.group("fragment")), pattern.indexOf('|', part.start()) > 0);
      } else if (part.group("use") != null) {
        builder.backReference(names.indexOf(part.group("use")));
      } else if (part.group("name") != null) {
        names.add(builder.capture(fragment(part.group("regex"))), part.group("name"));
      } else {
        builder.literal(bytes(part.group("literal")));
      }
    }
    return builder.build();
  }

  /** The bounds of the match and its captures, or "none". */
  static String search(String pattern, String input) {
    return search(compile(pattern, false), input);
  }

  static String search(Regex regex, String input) {
    return describe(regex.search(bytes(input), 0, input.length()));
  }

  static String describe(Match match) {
    return match == null ? "none" : match.toString();
  }

  static byte[] bytes(String text) {
    return text.getBytes(ISO_8859_1);
  }

  private static Fragment fragment(String source) {
    try {
      return Fragment.parse(source);
    } catch (RegexSyntaxException e) {
      throw new AssertionError(source, e);
    }
  }
}
