/** Reads a test file into one value, {@code ParsedTest}: its directives, commands and checks. */
@NullMarked
package dev.jlit.runner.suite.script;

import org.jspecify.annotations.NullMarked;
