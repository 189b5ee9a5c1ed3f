/** The operating system: processes, warm starts and GPUs. */
@NullMarked
package dev.jlit.runner.os;

import org.jspecify.annotations.NullMarked;
