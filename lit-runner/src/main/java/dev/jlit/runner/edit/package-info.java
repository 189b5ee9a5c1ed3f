/**
 * Repairs failed tests from their real output. Edits are rehearsed on drafts, and reach the user's
 * files only once every RUN line passes with them.
 */
@NullMarked
package dev.jlit.runner.edit;

import org.jspecify.annotations.NullMarked;
