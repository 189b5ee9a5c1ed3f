/** Small pieces that know nothing of tests: files, quoting, and Python's regexes. */
@NullMarked
package dev.jlit.runner.util;

import org.jspecify.annotations.NullMarked;
