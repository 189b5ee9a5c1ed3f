/**
 * Judges runs for CI: the stored form of a run's results, the matrix of tests by toolchains,
 * baselines, and the joining of shards.
 */
@NullMarked
package dev.jlit.runner.gate;

import org.jspecify.annotations.NullMarked;
