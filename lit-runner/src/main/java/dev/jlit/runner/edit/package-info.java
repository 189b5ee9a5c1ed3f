/**
 * Repairs failed tests from their real output. Edits are worked out in memory from one rehearsal,
 * and stay in the user's files only if every test that reads those files then passes.
 */
@NullMarked
package dev.jlit.runner.edit;

import org.jspecify.annotations.NullMarked;
