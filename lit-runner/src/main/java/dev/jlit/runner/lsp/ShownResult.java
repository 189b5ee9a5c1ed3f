package dev.jlit.runner.lsp;

import dev.jlit.runner.result.Cause;
import dev.jlit.runner.result.TestResult;
import java.nio.file.Path;
import java.util.List;

/**
 * A test's result in one cell, as {@code jlit/result} carries it to a view of tests.
 *
 * @param line of the first cause in the test's own file, counted from 0
 */
record ShownResult(
    String uri,
    String name,
    String cell,
    String code,
    boolean failed,
    double seconds,
    int line,
    String text) {
  static ShownResult of(TestResult result) {
    List<Cause> causes = result.diagnosis().causes();
    boolean placed = !causes.isEmpty() && causes.get(0).file().equals(result.source());
    return new ShownResult(
        Path.of(result.source()).toUri().toString(),
        result.id().fullName(),
        result.id().cell(),
        result.codeName(),
        result.code().isFailure(),
        result.timing().seconds(),
        Math.max(0, (placed ? causes.get(0).line() : result.noteLine()) - 1),
        causes.isEmpty() ? result.reason() : result.diagnosis().text());
  }
}
