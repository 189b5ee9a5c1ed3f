/** Writes a run's results as files for people and other programs. */
@NullMarked
package dev.jlit.runner.ci.report;

import org.jspecify.annotations.NullMarked;
