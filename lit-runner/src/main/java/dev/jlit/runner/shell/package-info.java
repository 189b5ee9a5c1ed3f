/** Runs RUN lines. {@link Shell} chooses between the internal shell and bash. */
@NullMarked
package dev.jlit.runner.shell;

import org.jspecify.annotations.NullMarked;
