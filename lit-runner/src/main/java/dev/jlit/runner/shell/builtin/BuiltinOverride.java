package dev.jlit.runner.shell.builtin;

import dev.jlit.runner.command.JavaCommand;

/**
 * A command of jlit's own that takes a built-in's place for one run. The shell treats it as a
 * built-in: it runs on its line's thread, and an exception leaves the test without a verdict.
 */
@FunctionalInterface
public interface BuiltinOverride extends JavaCommand {}
