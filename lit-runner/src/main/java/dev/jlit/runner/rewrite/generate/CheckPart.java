package dev.jlit.runner.rewrite.generate;

/** A part of a check's pattern. */
sealed interface CheckPart {
  /** Text of the output, which is escaped when it is written. */
  record Quoted(String text) implements CheckPart {}

  /** Text in FileCheck's syntax, which is written as it is. */
  record Spelt(String pattern) implements CheckPart {}

  /**
   * A variable, which is defined where its value first appears.
   *
   * @param value the same wherever the output means the same thing
   * @param name what it is called, unless the old checks say otherwise
   * @param shared whether it outlives its function, as the number of a metadata node does
   * @param start where it stands in {@link Expectation#actual}
   * @param redefines whether it is defined here even if it has a value
   */
  record Captured(
      String value,
      String name,
      String regex,
      boolean shared,
      int start,
      int end,
      boolean redefines)
      implements CheckPart {
    Captured(String value, String name, String regex, boolean shared, int start, int end) {
      this(value, name, regex, shared, start, end, false);
    }
  }

  /**
   * A variable where an old check had one.
   *
   * @param regex that of the old definition; "" if the old check used the variable
   * @param redefines whether the old checks defined it here although it had a value
   */
  record Recaptured(Captured capture, String name, String regex, boolean redefines)
      implements CheckPart {}

  static CheckPart regex(String regex) {
    return new Spelt("{{" + regex + "}}");
  }
}
