package dev.jlit.runner.os.process;

import java.io.IOException;
import java.util.Map;

/** Leases devices to the commands of one test. Those that run at once share one loan's devices. */
public interface DeviceLender {
  /** Devices, until it is closed. */
  interface Loan extends AutoCloseable {
    /** The variables that show a command as many of the devices as it asked for. */
    Map<String, String> environment(DeviceDemand own);

    @Override
    void close();
  }

  /**
   * Waits for devices, with the test's clock stopped.
   *
   * @param program names the borrower in the log
   * @throws IOException if the test is cancelled first, or the demand can never be met
   */
  Loan borrow(DeviceDemand demand, String program) throws IOException;
}
