/**
 * Runs a parsed check file over an input, and says what it found as a list of findings. Not part of
 * the public API.
 */
@NullMarked
package dev.jlit.filecheck.match;

import org.jspecify.annotations.NullMarked;
