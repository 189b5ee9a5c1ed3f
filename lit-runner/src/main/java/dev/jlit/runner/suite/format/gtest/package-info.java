/** Finds GoogleTest programs, cuts them into shards, and runs those. */
@NullMarked
package dev.jlit.runner.suite.format.gtest;

import org.jspecify.annotations.NullMarked;
