package dev.jlit.runner.result;

import java.util.List;

/**
 * What became of the kernels of a build.
 *
 * @param changes the worst first. Only the first {@link #MAX_LISTINGS} whose machine code changed
 *     have a listing
 * @param unchanged how many other kernels there are
 */
public record KernelComparison(List<KernelChange> changes, int unchanged) {
  public static final int MAX_LISTINGS = 100;

  public KernelComparison {
    changes = List.copyOf(changes);
  }

  /** Whether a kernel got worse or is gone. */
  public boolean fails() {
    return changes.stream().anyMatch(change -> change.kind().fails());
  }

  public int count(KernelChange.Kind kind) {
    return (int) changes.stream().filter(change -> change.kind() == kind).count();
  }
}
