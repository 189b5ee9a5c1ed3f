/** Reads a test file into one value, {@code ParsedTest}: its directives, commands and checks. */
@NullMarked
package dev.jlit.runner.script;

import org.jspecify.annotations.NullMarked;
