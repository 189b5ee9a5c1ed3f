package dev.jlit.runner.config;

import java.nio.file.Path;

/**
 * A tree of tests under one config.
 *
 * @param sourceRoot the absolute folder that holds the tests
 * @param execRoot the absolute folder under which they run; it may not exist yet
 */
public record Suite(String name, Path sourceRoot, Path execRoot, Config config) {}
