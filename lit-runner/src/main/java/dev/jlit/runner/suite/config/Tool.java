package dev.jlit.runner.suite.config;

/**
 * A program that a config found.
 *
 * @param version such as {@code 22.1.8}; empty if the program was not asked or did not say
 */
public record Tool(String name, String path, String version) {}
