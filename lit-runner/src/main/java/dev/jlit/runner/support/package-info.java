/** How jlit tells its caller of errors, warnings and notes. */
@NullMarked
package dev.jlit.runner.support;

import org.jspecify.annotations.NullMarked;
