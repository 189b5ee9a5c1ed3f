/** What may become the text of a test, and edits of files that can be undone. */
@NullMarked
package dev.jlit.runner.rewrite.text;

import org.jspecify.annotations.NullMarked;
