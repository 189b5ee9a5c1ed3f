/**
 * Reads the jobs that a compiler driver prints, as with {@code clang -###} or {@code nvcc
 * --dryrun}, and shows them as a table or one option on a line.
 */
@NullMarked
package dev.jlit.runner.toolchain.jobs;

import org.jspecify.annotations.NullMarked;
