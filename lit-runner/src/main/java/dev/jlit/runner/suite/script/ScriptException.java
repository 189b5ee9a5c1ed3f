package dev.jlit.runner.suite.script;

/** A fault in a test file. It makes that test UNRESOLVED, and the run goes on. */
public final class ScriptException extends Exception {
  private static final long serialVersionUID = 1L;

  private final int line;

  public ScriptException(int line, String message) {
    super(message);
    this.line = line;
  }

  /** The line at fault, or 0 for the whole file. */
  public int line() {
    return line;
  }
}
