/** Finds the programs that a suite tests, and asks them what they are. */
@NullMarked
package dev.jlit.runner.suite.config.tools;

import org.jspecify.annotations.NullMarked;
