/** Suites and tests before they run: configs, scripts, formats, lint and discovery. */
@NullMarked
package dev.jlit.runner.suite;

import org.jspecify.annotations.NullMarked;
