/** The jlit command: its options, its subcommands and its exit status. */
@NullMarked
package dev.jlit.runner.cli;

import org.jspecify.annotations.NullMarked;
