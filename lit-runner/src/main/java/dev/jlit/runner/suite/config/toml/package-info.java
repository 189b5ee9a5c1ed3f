/**
 * Reads {@code lit.toml} and {@code lit.local.toml}, and supplies the defaults of a suite without a
 * config.
 */
@NullMarked
package dev.jlit.runner.suite.config.toml;

import org.jspecify.annotations.NullMarked;
