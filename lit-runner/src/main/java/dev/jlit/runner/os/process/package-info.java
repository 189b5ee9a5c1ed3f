/**
 * Starts programs, moves their input and output without a thread per pipe, and kills whatever a
 * cancelled test started.
 */
@NullMarked
package dev.jlit.runner.os.process;

import org.jspecify.annotations.NullMarked;
