package dev.jlit.filecheck.syntax;

import dev.jlit.filecheck.regex.Fragment;
import org.jspecify.annotations.Nullable;

/**
 * One piece of a pattern. Its offsets index the directive's source, and leave out the braces or
 * brackets around it and the {@code #} of a numeric block.
 */
public sealed interface Part {
  int start();

  int end();

  /** Whether it stands for a value that is known only when the search begins. */
  default boolean isSubstitution() {
    return false;
  }

  /** The variable that takes the text which this part matches, if there is one. */
  default @Nullable Variable defined() {
    return null;
  }

  /** Text that matches itself. */
  record Text(int start, int end) implements Part {}

  /**
   * A regex in double braces.
   *
   * @param grouped whether LLVM puts it in parentheses, which a numbered back-reference counts: it
   *     does so if there is a bar anywhere in the rest of the pattern
   */
  record Regex(int start, int end, Fragment fragment, boolean grouped) implements Part {}

  /** {@code [[NAME:regex]]}; an empty regex has a fragment that matches the empty string. */
  record Capture(int start, int end, Variable defined, Fragment fragment) implements Part {}

  /** {@code [[NAME]]}, for a variable from an earlier directive or the command line. */
  record Use(int start, int end, Variable variable) implements Part {
    @Override
    public boolean isSubstitution() {
      return true;
    }
  }

  /**
   * {@code [[NAME]]}, for a variable that the same pattern captures.
   *
   * @param capture counts the pattern's parts that define a variable, from 0
   */
  record BackReference(int start, int end, int capture) implements Part {}

  /**
   * {@code [[#...]]} or {@code [[@LINE]]}. It has either an expression, or else a wildcard that
   * matches any number in its format.
   */
  record Numeric(
      int start,
      int end,
      NumberFormat format,
      @Nullable Variable defined,
      @Nullable Expression expression,
      @Nullable Fragment wildcard)
      implements Part {
    @Override
    public boolean isSubstitution() {
      return expression != null;
    }
  }
}
