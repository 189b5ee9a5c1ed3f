package dev.jlit.filecheck.syntax;

import dev.jlit.filecheck.text.Source;
import java.util.ArrayList;
import java.util.List;

/** A check file, or an option that is part of the checks, cannot be used. */
public final class SyntaxException extends Exception {
  private static final long serialVersionUID = 1;

  private static final int USUAL_STATUS = 2;

  private final transient List<Fault> faults;
  private final int exitStatus;
  private final boolean fatal;

  private SyntaxException(List<Fault> faults, int exitStatus, boolean fatal) {
    super(faults.get(faults.size() - 1).message(), null, false, false);
    this.faults = List.copyOf(faults);
    this.exitStatus = exitStatus;
    this.fatal = fatal;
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

  /** For a fault that ends the run even if it is in an implicit NOT. */
  static SyntaxException fatal(Fault fault, int exitStatus) {
    return new SyntaxException(List.of(fault), exitStatus, true);
  }

  /** For input beyond one of our own limits. */
  static SyntaxException limit(Source source, int offset, String message) {
    return fatal(new Fault(message, source, offset, false), USUAL_STATUS);
  }

  /** The same, with other faults to report first. */
  SyntaxException after(List<Fault> earlier) {
    List<Fault> all = new ArrayList<>(earlier);
    all.addAll(faults);
    return new SyntaxException(all, exitStatus, fatal);
  }

  /** Whether LLVM's FileCheck might have accepted the checks. Its own fatal fault exits 1. */
  public boolean isLimit() {
    return fatal && exitStatus == USUAL_STATUS;
  }

  boolean isFatal() {
    return fatal;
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
