/** Reads a substituted RUN line into a tree, for running it and for everything that inspects it. */
@NullMarked
package dev.jlit.runner.shell.syntax;

import org.jspecify.annotations.NullMarked;
