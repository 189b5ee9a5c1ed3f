package dev.jlit.filecheck.regex;

/**
 * A regex is too deep or too large, or a search is too costly. Whether the regex matches is
 * unknown, so this is an error and never "no match". The message names the limit.
 */
public final class RegexLimitException extends RuntimeException {
  private static final long serialVersionUID = 1;

  RegexLimitException(String message) {
    super(message);
  }
}
