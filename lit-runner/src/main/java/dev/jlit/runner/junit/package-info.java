/**
 * Lit tests as JUnit tests: {@link dev.jlit.runner.junit.LitSuite} marks a class for the engine,
 * and {@link dev.jlit.runner.junit.LitTests} makes dynamic tests.
 */
@NullMarked
package dev.jlit.runner.junit;

import org.jspecify.annotations.NullMarked;
