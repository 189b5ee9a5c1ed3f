/** What a run found, as immutable plain data. Reports only render these values. */
@NullMarked
package dev.jlit.runner.result;

import org.jspecify.annotations.NullMarked;
