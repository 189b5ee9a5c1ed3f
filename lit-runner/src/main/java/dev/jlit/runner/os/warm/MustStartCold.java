package dev.jlit.runner.os.warm;

import java.io.IOException;

/** A warm start is impossible, or could differ from a cold one. The message says why. */
final class MustStartCold extends IOException {
  private static final long serialVersionUID = 1L;

  MustStartCold(String reason) {
    super(reason);
  }
}
