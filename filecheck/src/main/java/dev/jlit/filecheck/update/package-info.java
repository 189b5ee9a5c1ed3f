/**
 * Rewrites a failed directive so that it matches the input, or says why that is not safe. Not part
 * of the public API.
 */
@NullMarked
package dev.jlit.filecheck.update;

import org.jspecify.annotations.NullMarked;
