package dev.jlit.filecheck.cli;

/** The command cannot go on. The message is all that it prints, without the last newline. */
public final class UsageException extends Exception {
  private static final long serialVersionUID = 1;

  private final int exitStatus;

  UsageException(int exitStatus, String message) {
    super(message, null, false, false);
    this.exitStatus = exitStatus;
  }

  /** As LLVM's FileCheck has it: 1 for what the option grammar rejects, else 2. */
  public int exitStatus() {
    return exitStatus;
  }
}
