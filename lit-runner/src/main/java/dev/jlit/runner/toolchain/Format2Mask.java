package dev.jlit.runner.toolchain;

import java.util.List;
import java.util.regex.Pattern;

/**
 * The guesses by shape with which 0.1.0 and 0.2.0 masked the text that they stored. They hide real
 * changes, and serve only to compare with such a file. Apply them to both sides: to the stored
 * text, and to today's after its {@link NoiseMask}.
 */
public final class Format2Mask {
  private record Rule(Pattern pattern, String mask) {
    Rule(String regex, String mask) {
      this(Pattern.compile(regex), mask);
    }
  }

  private static final List<Rule> RULES =
      List.of(
          new Rule("(?:-[0-9a-f]{6}){1,4}(?=\\.[A-Za-z]|[/\\\\])", "-*"),
          new Rule("(?<=[/\\\\]clang[/\\\\])\\d+(?:\\.\\d+)*(?![\\w.-])", "<version>"),
          new Rule("(/gcc(?:-cross)?/[\\w.]+-[\\w.-]+/)\\d+(?:\\.\\d+)*\\b", "$1<version>"),
          new Rule("0x(?:0000)?[5-7af][0-9a-f]{5}(?!0{6}|f{5})[0-9a-f]{6}\\b", "<address>"),
          new Rule("==\\d+==", "==*=="),
          new Rule("(cuid[=_])[0-9a-f]{5,16}\\b", "$1<hash>"),
          new Rule("(__hip_\\w{1,20}_)[0-9a-f]{10,16}\\b", "$1<hash>"),
          new Rule(
              "(?<![0-9A-Za-z])(?=[0-9a-f]{14})(?!0d\\d{16}\\b)\\d*+[a-f][0-9a-f]*+(?![A-Za-z])",
              "<hash>"));

  private static final Pattern RANDOM_END = Pattern.compile("(?<=[A-Za-z]-)[0-9a-f]{6}(?![\\w-])");
  private static final Pattern DURATION =
      Pattern.compile("\\b\\d++(?:\\.\\d++)? ?(?:[mun]?s|sec|seconds?)\\b");

  private Format2Mask() {}

  /** As a snapshot held it. */
  public static String of(String text) {
    String masked = NoiseMask.USUAL.mask(text);
    for (Rule rule : RULES) {
      masked = rule.pattern().matcher(masked).replaceAll(rule.mask());
    }
    return masked;
  }

  /** As a baseline held a fact of a failure. */
  public static String ofFact(String text) {
    return RANDOM_END.matcher(of(text)).replaceAll("*");
  }

  /** As a baseline held a last line of a program that named no error. */
  public static String ofLastLine(String text) {
    return DURATION.matcher(ofFact(text)).replaceAll("<time>");
  }
}
