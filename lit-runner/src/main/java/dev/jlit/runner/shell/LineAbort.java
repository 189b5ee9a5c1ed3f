package dev.jlit.runner.shell;

import dev.jlit.runner.result.Ending;
import org.jspecify.annotations.Nullable;

/** Ends a RUN line at once: no {@code not}, {@code ||} or {@code ;} can make up for it. */
final class LineAbort extends Exception {
  private static final long serialVersionUID = 1L;

  private final Ending ending;
  private final boolean ofCommand;

  private LineAbort(Ending ending, boolean ofCommand, String message) {
    super(message, null, false, false);
    this.ending = ending;
    this.ofCommand = ofCommand;
  }

  /** A command that the shell will not or cannot run. It fails with status 127. */
  static LineAbort refusal(@Nullable String message) {
    return new LineAbort(Ending.FAILED, true, String.valueOf(message));
  }

  static LineAbort missingTool(String name) {
    return new LineAbort(Ending.MISSING_TOOL, true, notFound(name));
  }

  /** A fault of the whole line, which becomes the script's problem. */
  static LineAbort problem(Ending ending, String message) {
    return new LineAbort(ending, false, message);
  }

  static LineAbort unresolved(String message) {
    return problem(Ending.UNRESOLVED, message);
  }

  static String notFound(String name) {
    return "'" + name + "': command not found";
  }

  Ending ending() {
    return ending;
  }

  /** Whether the message belongs on a command's stderr. */
  boolean ofCommand() {
    return ofCommand;
  }

  String text() {
    return String.valueOf(getMessage());
  }
}
