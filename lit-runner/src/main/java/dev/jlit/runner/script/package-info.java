/** Reads a test file's directives, and expands its RUN lines into shell commands. */
@NullMarked
package dev.jlit.runner.script;

import org.jspecify.annotations.NullMarked;
