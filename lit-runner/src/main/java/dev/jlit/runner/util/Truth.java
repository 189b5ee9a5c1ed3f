package dev.jlit.runner.util;

import java.util.Optional;

/**
 * A three-valued boolean: yes, no, or undecided with a reason. What does not depend on an undecided
 * part is decided.
 */
public final class Truth {
  public static final Truth YES = new Truth(Optional.empty());
  public static final Truth NO = new Truth(Optional.empty());

  private final Optional<String> doubt;

  private Truth(Optional<String> doubt) {
    this.doubt = doubt;
  }

  public static Truth of(boolean value) {
    return value ? YES : NO;
  }

  public static Truth undecided(String why) {
    return new Truth(Optional.of(why));
  }

  public boolean isYes() {
    return this == YES;
  }

  public boolean isNo() {
    return this == NO;
  }

  /** Why it is undecided, if it is. */
  public Optional<String> doubt() {
    return doubt;
  }

  public Truth not() {
    return doubt.isPresent() ? this : of(isNo());
  }

  public Truth and(Truth other) {
    return isYes() || other.isNo() ? other : this;
  }

  public Truth or(Truth other) {
    return isNo() || other.isYes() ? other : this;
  }
}
