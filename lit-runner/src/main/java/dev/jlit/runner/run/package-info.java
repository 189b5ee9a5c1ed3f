/** The runner's public API, {@link dev.jlit.runner.run.TestRun}, and the scheduling behind it. */
@NullMarked
package dev.jlit.runner.run;

import org.jspecify.annotations.NullMarked;
