/** How files become tests and how those run: here, files with RUN lines. */
@NullMarked
package dev.jlit.runner.suite.format;

import org.jspecify.annotations.NullMarked;
