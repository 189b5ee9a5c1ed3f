/**
 * The FileCheck command: LLVM's option grammar on top of the public API, as a process or inside
 * another program's JVM.
 */
@NullMarked
package dev.jlit.filecheck.cli;

import org.jspecify.annotations.NullMarked;
