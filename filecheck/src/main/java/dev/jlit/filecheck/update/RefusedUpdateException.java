package dev.jlit.filecheck.update;

/** No safe rewrite is clear. The message says why, as a phrase. */
public final class RefusedUpdateException extends Exception {
  private static final long serialVersionUID = 1;

  public RefusedUpdateException(String reason) {
    super(reason, null, false, false);
  }
}
