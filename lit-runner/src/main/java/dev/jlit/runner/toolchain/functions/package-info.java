/** Splits a compiler's output into its functions. Each kind of code is a {@code Dialect}. */
@NullMarked
package dev.jlit.runner.toolchain.functions;

import org.jspecify.annotations.NullMarked;
