package dev.jlit.runner.suite.config;

import dev.jlit.runner.os.gpu.Device;
import dev.jlit.runner.os.process.Deadline;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.result.LineEvents;
import dev.jlit.runner.run.RunOptions;
import java.io.IOException;
import java.util.List;

/** The services that the scheduler provides to a format while it runs one test. */
public interface TestContext {
  /** Parts of one test that any number of workers may take. */
  interface SharedWork {
    boolean hasUnclaimed();

    /** Does parts until all are taken. */
    void work();
  }

  RunOptions options();

  /** Holds whatever the test starts. It is cancelled at a timeout, and when the run stops. */
  ProcessScope scope();

  /** Starts the test's time limit anew. The caller closes it. */
  Deadline startClock();

  /** Lets the test's commands lease these devices, through its scope. */
  void offerDevices(List<Device> suitable);

  /** Leaves the test's output folder existing, and empty of what earlier runs left there. */
  void clearOutputs() throws IOException;

  /** Does the work on this thread, with the help of idle workers. Some may still be at it after. */
  void share(SharedWork work);

  /** Hears of the test's RUN lines as they run. */
  LineEvents lineEvents();
}
