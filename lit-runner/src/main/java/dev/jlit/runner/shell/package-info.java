/**
 * Runs a test's RUN lines, in lit's internal shell or under bash, and reports on each line and
 * command.
 */
@NullMarked
package dev.jlit.runner.shell;

import org.jspecify.annotations.NullMarked;
