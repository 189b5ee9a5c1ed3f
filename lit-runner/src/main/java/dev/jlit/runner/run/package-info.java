/**
 * The API for running tests: set {@link dev.jlit.runner.run.RunOptions}, and discover a {@link
 * dev.jlit.runner.run.TestRun}.
 */
@NullMarked
package dev.jlit.runner.run;

import org.jspecify.annotations.NullMarked;
