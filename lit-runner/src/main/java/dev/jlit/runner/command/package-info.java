/**
 * The contract of a command that runs inside the JVM, for the built-ins and for users' own
 * commands, and the description of a main class that runs as a process.
 */
@NullMarked
package dev.jlit.runner.command;

import org.jspecify.annotations.NullMarked;
