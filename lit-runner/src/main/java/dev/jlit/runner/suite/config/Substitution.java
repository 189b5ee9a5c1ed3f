package dev.jlit.runner.suite.config;

/** One rewrite of RUN lines. Implementations are immutable and safe to share between threads. */
public interface Substitution {
  /** The pattern as the config wrote it. */
  String pattern();

  /** What a match becomes, for display. */
  String replacement();

  /**
   * The text with every match replaced.
   *
   * @throws dev.jlit.runner.support.JlitException if the substitution is malformed, or stands for a
   *     tool that is missing; only the test that uses it is at fault, and is UNRESOLVED
   */
  String apply(String text);

  /** Replaces plain text with plain text. */
  static Substitution literal(String from, String to) {
    return new Literal(from, to);
  }

  /** Replaces as Python's {@code re.sub} does. */
  static Substitution regex(String pythonPattern, String pythonReplacement) {
    return new RegexSubstitution(pythonPattern, pythonReplacement);
  }

  /** Plain text for plain text. */
  record Literal(String pattern, String replacement) implements Substitution {
    @Override
    public String apply(String text) {
      return text.replace(pattern, replacement);
    }
  }
}
