/**
 * Evaluates Python configs in one {@code python3} child, against the {@code lit} package in our
 * jar, and runs the tests of Python formats in forks of it.
 */
@NullMarked
package dev.jlit.runner.suite.python;

import org.jspecify.annotations.NullMarked;
