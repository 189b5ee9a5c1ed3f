/** The shell of lit's own language: pipelines, redirects, globs and state. */
@NullMarked
package dev.jlit.runner.shell.internal;

import org.jspecify.annotations.NullMarked;
