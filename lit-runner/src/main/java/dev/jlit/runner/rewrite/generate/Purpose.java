package dev.jlit.runner.rewrite.generate;

import dev.jlit.runner.rewrite.text.RefusedUpdateException;

/** Why checks are written. */
enum Purpose {
  /** The user asked for them, and may have added or removed functions. */
  GENERATE,
  /** The test fails. What it checks must stay checked. */
  UPDATE;

  /** Called for a checked function that is no longer in the output of a RUN line. */
  void allowLoss(String function, String place) throws RefusedUpdateException {
    if (this == UPDATE) {
      throw new RefusedUpdateException(
          "%s is not in the output of %s\nIf that is right, jlit generate drops its checks"
              .formatted(function, place));
    }
  }
}
