package dev.jlit.filecheck;

import dev.jlit.filecheck.explain.Comparison;
import dev.jlit.filecheck.explain.Comparison.Piece;
import dev.jlit.filecheck.explain.Explanation;
import dev.jlit.filecheck.explain.Terminal;
import java.util.List;
import java.util.StringJoiner;

/** Turns a result into the error that a test framework shows best. */
final class FailedAssertion {
  /** JUnit's error with two texts. It is looked up, so that it is no dependency. */
  private static final String COMPARING_ERROR = "org.opentest4j.AssertionFailedError";

  private final StringJoiner expected = new StringJoiner("\n");
  private final StringJoiner actual = new StringJoiner("\n");

  private FailedAssertion() {}

  static AssertionError of(Result result) {
    List<String> rows = result.explanation(result.checkFile(), Terminal.WIDTH);
    if (rows.isEmpty()) {
      return new AssertionError(result.diagnostic());
    }
    FailedAssertion sides = new FailedAssertion();
    for (Mismatch mismatch : result.mismatches()) {
      if (mismatch.certain()) {
        sides.add(mismatch.failure());
      }
    }
    return sides.error(String.join("\n", rows) + "\n\n" + result.diagnostic());
  }

  /** Adds the input's line, and the same line with the pattern's words where they differ. */
  private void add(Failure failure) {
    Explanation explanation = failure.explanation();
    Comparison closest = explanation == null ? null : explanation.closest();
    if (closest == null) {
      expected.add(failure.check().name() + ": " + failure.expected());
      actual.add(failure.actual());
      return;
    }
    StringBuilder wanted = new StringBuilder();
    StringBuilder found = new StringBuilder();
    for (Piece piece : closest.pieces()) {
      wanted.append(piece.verdict() == Comparison.Verdict.SAME ? piece.actual() : piece.expected());
      found.append(piece.actual());
    }
    expected.add(closest.before() + wanted + closest.after());
    actual.add(closest.before() + found + closest.after());
  }

  private AssertionError error(String message) {
    try {
      return Class.forName(COMPARING_ERROR)
          .asSubclass(AssertionError.class)
          .getConstructor(String.class, Object.class, Object.class)
          .newInstance(message, expected.toString(), actual.toString());
    } catch (ReflectiveOperationException e) {
      return new AssertionError(message);
    }
  }
}
