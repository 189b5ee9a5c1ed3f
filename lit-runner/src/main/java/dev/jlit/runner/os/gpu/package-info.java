/** Finds the GPUs that tests may use, and says how to show a command only some of them. */
@NullMarked
package dev.jlit.runner.os.gpu;

import org.jspecify.annotations.NullMarked;
