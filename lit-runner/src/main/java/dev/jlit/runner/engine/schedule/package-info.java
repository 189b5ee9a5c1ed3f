/** Plans a run, and runs its tests on workers that share named resources. */
@NullMarked
package dev.jlit.runner.engine.schedule;

import org.jspecify.annotations.NullMarked;
