package dev.jlit.filecheck.regex;

/** The thread was interrupted during a search. Its interrupt flag stays set. */
public final class SearchInterruptedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private SearchInterruptedException() {
    super("the search was interrupted");
  }

  /** Throws if the current thread is interrupted. */
  public static void throwIfInterrupted() {
    if (Thread.currentThread().isInterrupted()) {
      throw new SearchInterruptedException();
    }
  }
}
