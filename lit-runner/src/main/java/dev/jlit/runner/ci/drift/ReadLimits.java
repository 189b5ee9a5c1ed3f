package dev.jlit.runner.ci.drift;

import java.io.IOException;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;

/**
 * How much of one output is read, and how closely. The limits do not depend on the heap, since both
 * sides of a comparison must have had the same.
 *
 * @param textBytes a longer text is compared by its first lines and a digest of the rest
 * @param binaryBytes a longer binary is compared by one digest, and not section by section
 * @param digestBytes a longer output is not compared
 * @param readsMachineCode whether kernels are disassembled, and PTX is assembled for that
 */
record ReadLimits(
    int textBytes,
    int binaryBytes,
    long digestBytes,
    boolean readsMachineCode,
    BooleanSupplier isCancelled) {
  /** An output is longer than {@code digestBytes}. */
  static final class TooLongException extends IOException {
    private static final long serialVersionUID = 1;
  }

  /** For {@code jlit diff}. */
  static ReadLimits forComparing(BooleanSupplier isCancelled) {
    return new ReadLimits(16 << 20, 64 << 20, Long.MAX_VALUE, true, isCancelled);
  }

  /** For a run whose job is its verdicts. */
  static ReadLimits forWatching(BooleanSupplier isCancelled) {
    return new ReadLimits(256 << 10, 2 << 20, 64 << 20, false, isCancelled);
  }

  void stopIfCancelled() {
    if (isCancelled.getAsBoolean()) {
      throw new CancellationException();
    }
  }
}
