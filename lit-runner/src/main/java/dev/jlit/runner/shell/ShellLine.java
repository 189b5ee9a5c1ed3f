package dev.jlit.runner.shell;

/**
 * A RUN line that is ready to run.
 *
 * @param line its line in the test file, or 0 for a command of the suite's preamble
 * @param text the substituted text, which may hold {@code OneWord} stand-ins and {@code
 *     %{readfile:PATH}}
 */
public record ShellLine(int line, String text) {}
