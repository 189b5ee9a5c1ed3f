/** Changes tests. {@link Rewriter} holds the steps that updates and generation share. */
@NullMarked
package dev.jlit.runner.rewrite;

import org.jspecify.annotations.NullMarked;
