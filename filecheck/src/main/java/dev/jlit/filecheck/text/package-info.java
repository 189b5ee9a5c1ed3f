/**
 * Reads check files and inputs into bytes with canonical blanks and line ends, and finds lines and
 * columns in them. Not part of the public API.
 */
@NullMarked
package dev.jlit.filecheck.text;

import org.jspecify.annotations.NullMarked;
