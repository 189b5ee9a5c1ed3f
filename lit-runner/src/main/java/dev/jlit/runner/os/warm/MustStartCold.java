package dev.jlit.runner.os.warm;

import java.io.IOException;

/** A warm start is impossible, or could differ from a cold one. The message says why. */
final class MustStartCold extends IOException {
  private static final long serialVersionUID = 1L;

  /** What is to be done about it. */
  enum Kind {
    /** Nothing: it follows from what the tool or the command does. */
    INHERENT,
    /** The user can remove it, in a config or on the machine. */
    REMOVABLE,
    /** The program would gain nothing, so it need not be tried again. */
    NO_GAIN
  }

  private final Kind kind;

  MustStartCold(String reason) {
    this(Kind.INHERENT, reason);
  }

  MustStartCold(Kind kind, String reason) {
    super(reason);
    this.kind = kind;
  }

  static MustStartCold removable(String reason) {
    return new MustStartCold(Kind.REMOVABLE, reason);
  }

  Kind kind() {
    return kind;
  }

  String reason() {
    return String.valueOf(getMessage());
  }
}
