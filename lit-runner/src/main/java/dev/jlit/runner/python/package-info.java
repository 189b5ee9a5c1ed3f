/**
 * Evaluates Python configs in one {@code python3} child, against the {@code lit} package in our
 * jar.
 */
@NullMarked
package dev.jlit.runner.python;

import org.jspecify.annotations.NullMarked;
