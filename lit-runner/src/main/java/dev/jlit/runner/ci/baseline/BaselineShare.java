package dev.jlit.runner.ci.baseline;

import static java.util.stream.Collectors.toSet;

import dev.jlit.runner.result.RunSetup;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One run's part of a baseline that several runs may share. JUnit's classes are told apart by name,
 * since nothing can show that the code in two of them sets up the same run.
 *
 * @param owner the class or method; null for a run that has neither, as on the command line
 * @param params those that count as the run's cell
 */
public record BaselineShare(@Nullable String owner, Set<String> params) {
  public static final BaselineShare WHOLE = new BaselineShare(null, Set.of());

  RunSetup inOwnCells(RunSetup setup) {
    return setup.withAxes(params);
  }

  boolean isAnothers(Baseline.Entry entry) {
    return owner != null && entry.owner() != null && !owns(entry);
  }

  private boolean owns(Baseline.Entry entry) {
    return Objects.equals(owner, entry.owner());
  }

  /** The entries that the run may replace, or drop because their tests are gone. */
  Baseline toUpdate(Baseline baseline) {
    return owner == null ? baseline : ownOrShared(baseline);
  }

  /** The run's own entries, and where it has none, those that serve it too. */
  private Baseline ownOrShared(Baseline baseline) {
    Set<Baseline.Key> own =
        baseline.tests().stream().filter(this::owns).map(Baseline.Entry::key).collect(toSet());
    return baseline.only(entry -> owns(entry) || !(isAnothers(entry) || own.contains(entry.key())));
  }

  /** The same, but a new or renamed class is also held to what others have of further tests. */
  Baseline toCompare(Baseline baseline) {
    Baseline own = ownOrShared(baseline);
    if (owner == null || own.tests().stream().anyMatch(this::owns)) {
      return own;
    }
    Set<List<String>> covered = own.tests().stream().map(BaselineShare::testOf).collect(toSet());
    return baseline.only(entry -> !isAnothers(entry) || !covered.contains(testOf(entry)));
  }

  private static List<String> testOf(Baseline.Entry entry) {
    return List.of(entry.suite(), entry.path());
  }
}
