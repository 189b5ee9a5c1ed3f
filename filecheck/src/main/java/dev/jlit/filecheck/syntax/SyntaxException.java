package dev.jlit.filecheck.syntax;

import dev.jlit.filecheck.text.Source;
import java.util.List;

/** A check file, or an option that is part of the checks, cannot be used. */
public final class SyntaxException extends Exception {
  private static final long serialVersionUID = 1;

  private static final int USUAL_STATUS = 2;

  private final transient List<Fault> faults;
  private final int exitStatus;
  private final boolean limit;

  private SyntaxException(List<Fault> faults, int exitStatus, boolean limit) {
    super(faults.get(faults.size() - 1).message(), null, false, false);
    this.faults = List.copyOf(faults);
    this.exitStatus = exitStatus;
    this.limit = limit;
  }

  SyntaxException(List<Fault> faults) {
    this(faults, USUAL_STATUS, false);
  }

  static SyntaxException unplaced(String message) {
    return new SyntaxException(List.of(Fault.unplaced(message)));
  }

  static SyntaxException at(Source source, int offset, String message) {
    return new SyntaxException(List.of(new Fault(message, source, offset, false)));
  }

  /** For a fault in a variable's name or in a numeric block. */
  static SyntaxException spacedAt(Source source, int offset, String message) {
    return new SyntaxException(List.of(new Fault(message, source, offset, true)));
  }

  /** For the one fault for which LLVM's FileCheck exits with 1. */
  static SyntaxException withStatusOne(Fault fault) {
    return new SyntaxException(List.of(fault), 1, false);
  }

  /** For input beyond one of our own limits. */
  static SyntaxException limit(Source source, int offset, String message) {
    return new SyntaxException(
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
