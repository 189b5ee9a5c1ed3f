/** Finds GoogleTest programs, cuts them into shards, and runs those. */
@NullMarked
package dev.jlit.runner.format.gtest;

import org.jspecify.annotations.NullMarked;
