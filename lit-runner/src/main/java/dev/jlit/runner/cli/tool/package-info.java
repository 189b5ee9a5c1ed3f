/** Runs one built-in command as a process, for programs that look for it on PATH. */
@NullMarked
package dev.jlit.runner.cli.tool;

import org.jspecify.annotations.NullMarked;
