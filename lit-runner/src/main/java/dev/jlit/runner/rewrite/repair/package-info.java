/** Updates failed tests: repairs their checks and expected files, under guards. */
@NullMarked
package dev.jlit.runner.rewrite.repair;

import org.jspecify.annotations.NullMarked;
