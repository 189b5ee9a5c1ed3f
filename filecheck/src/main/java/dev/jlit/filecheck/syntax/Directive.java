package dev.jlit.filecheck.syntax;

import dev.jlit.filecheck.text.Source;

/**
 * One parsed directive.
 *
 * @param count how often it must match; more than 1 only for {@link Kind#COUNT}
 * @param literal whether it has the {@code LITERAL} modifier
 * @param source the check file or, for an implicit NOT, a text that stands for its option
 * @param line its line, or for an implicit NOT the negated number of its option
 * @param start the offset of its pattern in the source
 * @param end the offset just past its pattern
 * @param anchors what must surround a match
 * @param parts its pattern, which nobody changes; empty for EMPTY and END
 */
@SuppressWarnings("ArrayRecordComponent") // A list would add a fifth to a parsed file's size.
public record Directive(
    Kind kind,
    String prefix,
    int count,
    boolean literal,
    Source source,
    int line,
    int start,
    int end,
    Anchors anchors,
    Part[] parts) {

  /** What must surround a match. */
  public enum Anchors {
    /** Nothing. */
    NONE,
    /** The ends of a line, apart from spaces. */
    PADDED_LINE,
    /** The ends of a line. */
    EXACT_LINE
  }

  /** Whether it comes from {@code --implicit-check-not}. */
  public boolean isImplicit() {
    return line < 0;
  }

  /** Whether the pattern is one piece of text, which may match anywhere. */
  public boolean isPlainText() {
    return anchors == Anchors.NONE && parts.length == 1 && parts[0] instanceof Part.Text;
  }

  /** Its name in diagnostics, such as {@code CHECK-NEXT}. */
  public String name() {
    return kind == Kind.END
        ? "implicit EOF"
        : prefix + kind.suffix() + (literal ? "{LITERAL}" : "");
  }
}
