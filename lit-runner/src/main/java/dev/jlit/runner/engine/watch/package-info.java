/** Notices which files of a suite change, and works out which tests that concerns. */
@NullMarked
package dev.jlit.runner.engine.watch;

import org.jspecify.annotations.NullMarked;
