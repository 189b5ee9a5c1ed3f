/** Turns the paths that a user names into suites and tests, loading configs on the way. */
@NullMarked
package dev.jlit.runner.suite.discovery;

import org.jspecify.annotations.NullMarked;
