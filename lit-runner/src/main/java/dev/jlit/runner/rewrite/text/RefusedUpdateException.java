package dev.jlit.runner.rewrite.text;

/** A test cannot be updated safely. The message says why, as a phrase. */
public final class RefusedUpdateException extends Exception {
  private static final long serialVersionUID = 1;

  private final boolean conflict;

  public RefusedUpdateException(String reason) {
    this(reason, false);
  }

  private RefusedUpdateException(String reason, boolean conflict) {
    super(reason, null, false, false);
    this.conflict = conflict;
  }

  /** Two RUN lines need different text in one place. */
  public static RefusedUpdateException conflict(String place, String one, String other) {
    String lines = "the RUN lines at " + one + " and " + other;
    return new RefusedUpdateException(
        place + ": " + lines + " share it, and need different text", true);
  }

  /** Two cells of a matrix need different checks. */
  public static RefusedUpdateException conflict(String reason) {
    return new RefusedUpdateException(reason, true);
  }

  public boolean isConflict() {
    return conflict;
  }
}
