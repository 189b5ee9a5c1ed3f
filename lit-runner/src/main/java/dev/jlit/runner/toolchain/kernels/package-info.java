/**
 * Reads what compilers made of GPU kernels, holds it to budgets, and compares two builds. {@link
 * dev.jlit.runner.toolchain.kernels.KernelReader} is the way in.
 */
@NullMarked
package dev.jlit.runner.toolchain.kernels;

import org.jspecify.annotations.NullMarked;
