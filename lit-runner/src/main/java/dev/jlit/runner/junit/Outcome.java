package dev.jlit.runner.junit;

/** What JUnit is told about a file or a RUN line. */
sealed interface Outcome {
  record Passed() implements Outcome {}

  record Skipped(String reason) implements Outcome {}

  record Failed(Throwable cause) implements Outcome {}
}
