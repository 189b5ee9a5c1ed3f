/** The public API of the runner: discover the tests under some paths, then run them. */
@NullMarked
package dev.jlit.runner;

import org.jspecify.annotations.NullMarked;
