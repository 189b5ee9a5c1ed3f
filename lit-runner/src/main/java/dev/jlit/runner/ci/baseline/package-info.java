/** Holds a run against a baseline, and writes one. */
@NullMarked
package dev.jlit.runner.ci.baseline;

import org.jspecify.annotations.NullMarked;
