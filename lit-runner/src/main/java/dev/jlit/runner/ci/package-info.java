/** What outlasts a run: result files, baselines, comparisons of toolchains and reports. */
@NullMarked
package dev.jlit.runner.ci;

import org.jspecify.annotations.NullMarked;
