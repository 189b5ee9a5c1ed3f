/**
 * What compilers and their tools print: diagnostics, noise and the names of tools. Nothing here
 * knows of tests.
 */
@NullMarked
package dev.jlit.runner.toolchain;

import org.jspecify.annotations.NullMarked;
