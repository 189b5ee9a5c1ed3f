/** Small pieces that every stage of the runner shares. It depends on no other package. */
@NullMarked
package dev.jlit.runner.support;

import org.jspecify.annotations.NullMarked;
