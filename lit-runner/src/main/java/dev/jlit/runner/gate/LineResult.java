package dev.jlit.runner.gate;

/** What became of a RUN line, under the names that result files and baselines store. */
public enum LineResult {
  PASS,
  FAIL,
  NOT_RUN,
  /** Nothing was left to run after substitution, as when an {@code %if} is false. */
  EMPTY
}
