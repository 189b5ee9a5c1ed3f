/** Finds checks and RUN lines that can never take effect, without running anything. */
@NullMarked
package dev.jlit.runner.suite.lint;

import org.jspecify.annotations.NullMarked;
