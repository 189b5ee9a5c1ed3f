package dev.jlit.runner.shell.syntax;

import java.util.List;

/** A prefix that turns a command's status around. */
public enum Negation {
  /** {@code !}: passes after any failure. */
  BANG,
  /** {@code not}: passes after a failure that is no crash. */
  NOT,
  /** {@code not --crash}: passes after a crash. */
  NOT_CRASH;

  /** The status after all the prefixes, of which the outermost comes first. */
  public static int apply(List<Negation> negations, int status, boolean crashed) {
    if (crashed && negations.contains(NOT) && !negations.contains(NOT_CRASH)) {
      return 1; // Even for `not not`.
    }
    int result = status;
    for (int i = negations.size() - 1; i >= 0; i--) {
      boolean sawCrash = crashed && i == negations.size() - 1;
      Negation negation = negations.get(i);
      boolean passes =
          negation == NOT_CRASH ? sawCrash : result != 0 && !(sawCrash && negation == NOT);
      result = passes ? 0 : 1;
    }
    return result;
  }
}
