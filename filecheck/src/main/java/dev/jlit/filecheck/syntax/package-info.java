/**
 * Parses a check file into an immutable list of directives, whose patterns are lists of parts. Not
 * part of the public API.
 */
@NullMarked
package dev.jlit.filecheck.syntax;

import org.jspecify.annotations.NullMarked;
