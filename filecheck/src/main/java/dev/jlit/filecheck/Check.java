package dev.jlit.filecheck;

import org.jspecify.annotations.Nullable;

/**
 * One directive of a check file.
 *
 * @param kind what it demands
 * @param prefix its prefix, such as {@code CHECK}
 * @param name its prefix and suffix, such as {@code CHECK-NEXT}
 * @param text its pattern, such as {@code add [[R:r[0-9]+]]}, cut if it is very long
 * @param position where the pattern starts in the check file; null for an implicit negative check
 */
public record Check(
    Kind kind, String prefix, String name, String text, @Nullable Position position) {

  /** The suffixes of a directive. */
  public enum Kind {
    /** No suffix: anywhere after the previous match. */
    PLAIN,
    /** On the line after the previous match. */
    NEXT,
    /** On the line of the previous match. */
    SAME,
    /** An empty line after the previous match. */
    EMPTY,
    /** Several times in a row. */
    COUNT,
    /** Nowhere between the surrounding matches. */
    NOT,
    /** In any order with its neighbours. */
    DAG,
    /** The boundary of a block. */
    LABEL
  }
}
