package dev.jlit.filecheck.cli;

/** The command cannot go on. The message is all that it prints, without the last newline. */
public final class RefusedArgumentsException extends Exception {
  private static final long serialVersionUID = 1;

  private final int exitStatus;

  private final boolean unknownOption;

  RefusedArgumentsException(int exitStatus, String message) {
    this(exitStatus, message, false);
  }

  RefusedArgumentsException(int exitStatus, String message, boolean unknownOption) {
    super(message, null, false, false);
    this.exitStatus = exitStatus;
    this.unknownOption = unknownOption;
  }

  /** Whether the fault is an option that another FileCheck may know, so that it proves nothing. */
  boolean isUnknownOption() {
    return unknownOption;
  }

  /** As LLVM's FileCheck has it: 1 for what the option grammar rejects, else 2. */
  public int exitStatus() {
    return exitStatus;
  }
}
