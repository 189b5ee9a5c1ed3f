/** Why a directive failed, as plain data and as rows for a terminal. */
@NullMarked
package dev.jlit.filecheck.explain;

import org.jspecify.annotations.NullMarked;
