/**
 * POSIX extended regular expressions on bytes, with the matches and captures of LLVM's FileCheck.
 * Parse a {@link Fragment}, assemble a {@link Regex} from parts, then search.
 */
@NullMarked
package dev.jlit.filecheck.regex;

import org.jspecify.annotations.NullMarked;
