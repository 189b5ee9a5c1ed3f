/** Lets other programs call the built-in tools, through scripts that reach this JVM. */
@NullMarked
package dev.jlit.runner.shell.shim;

import org.jspecify.annotations.NullMarked;
