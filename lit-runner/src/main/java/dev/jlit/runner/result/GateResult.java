package dev.jlit.runner.result;

import java.util.List;

/**
 * How a run compares with its baseline.
 *
 * @param headline the verdict in one line
 * @param regressions each test that is worse than in the baseline, with the reason
 */
public record GateResult(boolean passed, String headline, List<String> regressions) {
  public GateResult {
    regressions = List.copyOf(regressions);
  }
}
