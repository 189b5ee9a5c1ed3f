/**
 * Says in a few lines of plain text why a test failed, and groups failures by their cause. The
 * terminal, reports and the JUnit engine all start from {@link
 * dev.jlit.runner.engine.explain.Diagnoser}.
 */
@NullMarked
package dev.jlit.runner.engine.explain;

import org.jspecify.annotations.NullMarked;
