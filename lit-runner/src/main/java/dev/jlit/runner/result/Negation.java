package dev.jlit.runner.result;

import java.util.List;

/** A prefix that turns a command's status around. */
public enum Negation {
  /** Passes after any failure. */
  BANG("!"),
  /** Passes after a failure that is no crash. */
  NOT("not"),
  /** Passes after a crash. */
  NOT_CRASH("not --crash");

  private final String spelling;

  Negation(String spelling) {
    this.spelling = spelling;
  }

  /** As a RUN line writes it. */
  public String spelling() {
    return spelling;
  }

  /** The status after all the prefixes, of which the outermost comes first. */
  public static int apply(List<Negation> negations, Termination end) {
    if (end instanceof Termination.Undecided) {
      return end.status();
    }
    if (end.crashed() && negations.contains(NOT) && !negations.contains(NOT_CRASH)) {
      return 1; // Even for `not not`.
    }
    int result = end.status();
    for (int i = negations.size() - 1; i >= 0; i--) {
      boolean sawCrash = end.crashed() && i == negations.size() - 1;
      Negation negation = negations.get(i);
      boolean passes =
          negation == NOT_CRASH ? sawCrash : result != 0 && !(sawCrash && negation == NOT);
      result = passes ? 0 : 1;
    }
    return result;
  }
}
