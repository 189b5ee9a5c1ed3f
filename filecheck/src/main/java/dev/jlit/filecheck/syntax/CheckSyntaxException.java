package dev.jlit.filecheck.syntax;

import dev.jlit.filecheck.text.Source;
import java.util.List;

/** A check file, or an option that is part of the checks, cannot be used. */
public final class CheckSyntaxException extends Exception {
  private static final long serialVersionUID = 1;

  private static final int USUAL_STATUS = 2;

  private final transient List<Fault> faults;
  private final int exitStatus;
  private final boolean limit;

  private CheckSyntaxException(List<Fault> faults, int exitStatus, boolean limit) {
    super(faults.get(faults.size() - 1).message(), null, false, false);
    this.faults = List.copyOf(faults);
    this.exitStatus = exitStatus;
    this.limit = limit;
  }

  CheckSyntaxException(List<Fault> faults) {
    this(faults, USUAL_STATUS, false);
  }

  static CheckSyntaxException unplaced(String message) {
    return new CheckSyntaxException(List.of(Fault.unplaced(message)));
  }

  static CheckSyntaxException at(Source source, int offset, String message) {
    return new CheckSyntaxException(List.of(new Fault(message, source, offset, false)));
  }

  /** For a fault in a variable's name or in a numeric block. */
  static CheckSyntaxException spacedAt(Source source, int offset, String message) {
    return new CheckSyntaxException(List.of(new Fault(message, source, offset, true)));
  }

  /** For the one fault for which LLVM's FileCheck exits with 1. */
  static CheckSyntaxException withStatusOne(Fault fault) {
    return new CheckSyntaxException(List.of(fault), 1, false);
  }

  /** For input beyond one of our own limits. */
  static CheckSyntaxException limit(Source source, int offset, String message) {
    return new CheckSyntaxException(
        List.of(new Fault(message, source, offset, false)), USUAL_STATUS, true);
  }

  /** Whether LLVM's FileCheck might have accepted the checks. */
  public boolean isLimit() {
    return limit;
  }

  /** At least one. */
  public List<Fault> faults() {
    return faults;
  }

  /** The status with which LLVM's FileCheck exits for it. */
  public int exitStatus() {
    return exitStatus;
  }
}
