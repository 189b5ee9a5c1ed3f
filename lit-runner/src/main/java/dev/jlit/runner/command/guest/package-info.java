/**
 * Lets users' Java code run in this JVM as if it were a process: with standard streams of its own,
 * and without the power to end the run. The streams and the exit are the whole JVM's, so this
 * package has static state.
 */
@NullMarked
package dev.jlit.runner.command.guest;

import org.jspecify.annotations.NullMarked;
