package dev.jlit.runner.os.process;

import java.util.BitSet;

/**
 * The address layouts that one test has seen, each known by its holder's number. Two commands with
 * one layout agree on whatever depends on addresses, so they must never be compared. Thread-safe.
 */
public final class Layouts {
  private final BitSet used = new BitSet(0);
  private final BitSet ruledOut = new BitSet(0);
  private volatile boolean compared;

  /** Whether the test's next command may have this layout. */
  public synchronized boolean allows(int layout) {
    return !ruledOut.get(layout);
  }

  /** Says that the test sets out to compare outputs. */
  public void expectComparison() {
    compared = true;
  }

  /**
   * Whether a tool's second layout must be one that no other test has. A few holders give few
   * pairs, and all tests that compare the same pair would pass or fail together.
   */
  public boolean wantsUnshared() {
    return compared;
  }

  /** For a test that runs again, since an outcome that depends on addresses needs a new chance. */
  public synchronized void ruleOutUsed() {
    ruledOut.or(used);
  }

  synchronized void use(int layout) {
    used.set(layout);
  }

  synchronized void ruleOut(int layout) {
    ruledOut.set(layout);
  }
}
