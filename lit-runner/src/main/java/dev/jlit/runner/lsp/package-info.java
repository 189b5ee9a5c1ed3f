/**
 * The language server. It parses, matches and runs nothing itself, but puts what {@code suite},
 * {@code engine} and {@code rewrite} know into an editor's terms.
 *
 * <p>Edits and quick questions are handled on the thread that reads them. Lint and rechecks,
 * configs, and runs each have a thread of their own, so that none of them holds up typing.
 */
@NullMarked
package dev.jlit.runner.lsp;

import org.jspecify.annotations.NullMarked;
