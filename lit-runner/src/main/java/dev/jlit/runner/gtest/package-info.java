/** Finds GoogleTest programs, cuts them into shards, and runs those. */
@NullMarked
package dev.jlit.runner.gtest;

import org.jspecify.annotations.NullMarked;
