/** Suites, tests and their settings, as values that are the same for every kind of config file. */
@NullMarked
package dev.jlit.runner.suite.config;

import org.jspecify.annotations.NullMarked;
