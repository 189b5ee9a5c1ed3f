/**
 * Works out why a directive failed, while the whole input is at hand, and lays that out in a few
 * lines. {@link dev.jlit.filecheck.explain.Explanation} and its parts are public API.
 */
@NullMarked
package dev.jlit.filecheck.explain;

import org.jspecify.annotations.NullMarked;
