/** Writes a run's results as files for people and other programs. */
@NullMarked
package dev.jlit.runner.report;

import org.jspecify.annotations.NullMarked;
