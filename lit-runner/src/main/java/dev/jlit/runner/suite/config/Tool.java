package dev.jlit.runner.suite.config;

import dev.jlit.runner.command.JavaMain;
import org.jspecify.annotations.Nullable;

/**
 * A program that a config found.
 *
 * @param version such as {@code 22.1.8}; empty if the program was not asked or did not say
 * @param main null unless it is a main class, for which the path is that of {@code java}
 */
public record Tool(String name, String path, String version, @Nullable JavaMain main) {
  public Tool(String name, String path, String version) {
    this(name, path, version, null);
  }
}
