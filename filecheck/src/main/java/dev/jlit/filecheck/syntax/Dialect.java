package dev.jlit.filecheck.syntax;

import java.util.List;

/**
 * The options that decide how a check file is read.
 *
 * @param checkPrefixes empty for the default
 * @param commentPrefixes empty for the default
 * @param implicitNots the patterns of {@code --implicit-check-not}
 * @param definitions what follows each {@code -D}; every one holds an equal sign
 */
public record Dialect(
    List<String> checkPrefixes,
    List<String> commentPrefixes,
    List<String> implicitNots,
    List<String> definitions,
    boolean allowUnusedPrefixes,
    boolean strictWhitespace,
    boolean matchFullLines) {

  /** The check prefixes in force. */
  public List<String> effectiveCheckPrefixes() {
    return checkPrefixes.isEmpty() ? List.of("CHECK") : checkPrefixes;
  }

  /** The comment prefixes in force. */
  public List<String> effectiveCommentPrefixes() {
    return commentPrefixes.isEmpty() ? List.of("COM", "RUN") : commentPrefixes;
  }
}
