/** Describes a run, and reads, writes and merges its result files. */
@NullMarked
package dev.jlit.runner.ci.store;

import org.jspecify.annotations.NullMarked;
