/**
 * Says what a change of toolchain does to a set of commands. Each command's output becomes an
 * observation that holds nothing incidental, and two observations give the differences.
 */
@NullMarked
package dev.jlit.runner.ci.drift;

import org.jspecify.annotations.NullMarked;
