/**
 * Runs tests to learn what each of their FileCheck and diff calls receives. A check that fails does
 * not end such a run, so one pass gives the output of every RUN line.
 */
@NullMarked
package dev.jlit.runner.rewrite.record;

import org.jspecify.annotations.NullMarked;
