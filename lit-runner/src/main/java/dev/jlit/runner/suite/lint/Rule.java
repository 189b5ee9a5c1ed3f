package dev.jlit.runner.suite.lint;

import java.util.Locale;

/** The kinds of finding. Users write their ids in test files, so an id never changes. */
public enum Rule {
  MALFORMED_SCRIPT("The test's directives cannot be read."),
  MISSPELT_DIRECTIVE("FileCheck ignores a directive that is not spelt exactly."),
  MISSPELT_KEYWORD("The runner ignores a keyword that is not spelt exactly."),
  UNUSED_PREFIX("No RUN line enables the check's prefix."),
  NO_FILECHECK("The file has checks, but never gives them to FileCheck."),
  HIDDEN_RUN("Prose that ends in END. hides the RUN lines after it."),
  PERL_ESCAPE("POSIX regexes read an escape such as \\d as a plain letter."),
  VARIABLE_IN_REGEX("Inside a regex, [[NAME]] is a set of characters and not a variable."),
  NON_BREAKING_SPACE("A negative check with a non-breaking space never matches."),
  MALFORMED_IMPLICIT_NOT(
      "LLVM's FileCheck cuts a malformed --implicit-check-not short; ours refuses it."),
  UNKNOWN_SUBSTITUTION("Nothing defines the substitution."),
  UNKNOWN_FEATURE("The feature is a near miss of a known one.");

  private final String description;

  Rule(String description) {
    this.description = description;
  }

  /** Such as {@code unused-prefix}. */
  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public String description() {
    return description;
  }
}
