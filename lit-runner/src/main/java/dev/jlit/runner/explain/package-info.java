/**
 * Says in a few lines of plain text why a test failed, and groups failures by their cause. The
 * terminal, reports and the JUnit engine all start from {@link dev.jlit.runner.explain.Diagnoser}.
 */
@NullMarked
package dev.jlit.runner.explain;

import org.jspecify.annotations.NullMarked;
