/**
 * Writes a test's checks from what its RUN lines print, and writes generated checks anew.
 *
 * <p>A dialect turns output into {@link dev.jlit.runner.rewrite.generate.Expectation}s. {@code
 * PrefixChoice} and {@code SharedRows} decide which prefix holds them, {@code OldCheckReuse} keeps
 * what the old checks had right, {@code CheckWriter} spells them, and a layout puts them into the
 * file.
 */
@NullMarked
package dev.jlit.runner.rewrite.generate;

import org.jspecify.annotations.NullMarked;
