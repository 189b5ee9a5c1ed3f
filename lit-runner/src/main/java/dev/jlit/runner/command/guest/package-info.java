/**
 * Lets users' functions and tools run in this JVM with standard streams of their own, and without
 * the power to end the run. The streams and the exit are the whole JVM's, so this package has
 * static state.
 */
@NullMarked
package dev.jlit.runner.command.guest;

import org.jspecify.annotations.NullMarked;
