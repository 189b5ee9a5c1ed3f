package dev.jlit.runner.result;

import org.jspecify.annotations.Nullable;

/**
 * Where a test stands in its run.
 *
 * @param shard the shard that it was dealt to, or 0 if a filter left it out
 * @param selected whether this run was to run it
 * @param program for a slice of a program that stands in for the tests inside, that program's path
 *     in the suite; or ""
 * @param rerun how to run it again, if it failed
 */
public record Placement(int shard, boolean selected, String program, @Nullable Rerun rerun) {
  /** That of a test in a run without filters or shards. */
  public static final Placement PLAIN = new Placement(1, true, "", null);
}
