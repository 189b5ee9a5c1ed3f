/**
 * The commands that lit and LLVM's utilities provide, run inside the JVM with the same flags and
 * output.
 */
@NullMarked
package dev.jlit.runner.shell.builtin;

import org.jspecify.annotations.NullMarked;
