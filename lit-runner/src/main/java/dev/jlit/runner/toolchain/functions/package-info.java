/** Splits a compiler's output, as PTX, assembly or LLVM IR, into its functions. */
@NullMarked
package dev.jlit.runner.toolchain.functions;

import org.jspecify.annotations.NullMarked;
