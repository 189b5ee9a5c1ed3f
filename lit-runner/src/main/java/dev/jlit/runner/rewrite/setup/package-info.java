/**
 * Writes a suite's {@code lit.toml}, afresh or from a Python config. It never overwrites a file.
 */
@NullMarked
package dev.jlit.runner.rewrite.setup;

import org.jspecify.annotations.NullMarked;
