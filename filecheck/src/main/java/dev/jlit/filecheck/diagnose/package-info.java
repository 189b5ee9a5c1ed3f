/**
 * Finds out why a directive failed, by further searches of the input, and where the checks after it
 * can go on. Nothing here changes a verdict.
 */
@NullMarked
package dev.jlit.filecheck.diagnose;

import org.jspecify.annotations.NullMarked;
