package dev.jlit.filecheck;

import java.io.IOException;
import java.io.OutputStream;

/** The checks cannot be used. The message is the diagnostic, with its file, line and column. */
public final class InvalidChecksException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  private final transient Result result;
  private final transient Diagnostics diagnostics;

  /** As LLVM's FileCheck has it. */
  private final int exitStatus;

  InvalidChecksException(Result result, Diagnostics diagnostics, int exitStatus) {
    super(result.diagnostic());
    this.result = result;
    this.diagnostics = diagnostics;
    this.exitStatus = exitStatus;
  }

  /** The fault as a result with the status {@link Result.Status#ERROR}. */
  public Result result() {
    return result;
  }

  /** The command line's status for it: 2, apart from one fault for which LLVM's tool gives 1. */
  public int exitStatus() {
    return exitStatus;
  }

  /** Writes the diagnostic as the command line does, in colour if the options ask for it. */
  public void printTo(OutputStream out) throws IOException {
    diagnostics.printTo(out);
  }
}
