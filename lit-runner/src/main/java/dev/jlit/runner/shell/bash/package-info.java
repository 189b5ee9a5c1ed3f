/** Runs a script under bash, and divides its output among the RUN lines. */
@NullMarked
package dev.jlit.runner.shell.bash;

import org.jspecify.annotations.NullMarked;
