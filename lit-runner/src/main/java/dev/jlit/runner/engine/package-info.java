/** Runs tests, explains their failures and watches their files. */
@NullMarked
package dev.jlit.runner.engine;

import org.jspecify.annotations.NullMarked;
