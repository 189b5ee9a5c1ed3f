/** Shows a run on the terminal, in lit's format. */
@NullMarked
package dev.jlit.runner.cli.console;

import org.jspecify.annotations.NullMarked;
