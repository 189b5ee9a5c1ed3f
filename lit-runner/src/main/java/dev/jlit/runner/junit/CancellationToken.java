package dev.jlit.runner.junit;

import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.run.TestRun;
import dev.jlit.runner.util.Daemons;
import java.lang.reflect.Method;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.junit.platform.commons.support.ReflectionSupport;
import org.junit.platform.engine.ExecutionRequest;

/** Carries JUnit's request to cancel, which can only be polled, over to a run. */
final class CancellationToken {
  private static final String CAUSE = "the run was cancelled";
  private static final int POLL_MILLIS = 50;

  private CancellationToken() {}

  /** By reflection, since only JUnit 6 has the token and this jar also serves JUnit 5. */
  static BooleanSupplier tokenOf(ExecutionRequest request) {
    return ReflectionSupport.findMethod(ExecutionRequest.class, "getCancellationToken")
        .map(getter -> asker(getter, request))
        .orElse(() -> false);
  }

  private static BooleanSupplier asker(Method getter, ExecutionRequest request) {
    Object token = ReflectionSupport.invokeMethod(getter, request);
    Method isRequested =
        ReflectionSupport.findMethod(getter.getReturnType(), "isCancellationRequested")
            .orElseThrow();
    return () -> (Boolean) ReflectionSupport.invokeMethod(isRequested, token);
  }

  static RunResult watch(BooleanSupplier cancelled, TestRun run, Supplier<RunResult> execution) {
    if (cancelled.getAsBoolean()) {
      run.cancel(CAUSE);
    }
    CountDownLatch done = new CountDownLatch(1);
    Daemons.start("jlit-cancellation", () -> poll(cancelled, run, done));
    try {
      return execution.get();
    } finally {
      done.countDown();
    }
  }

  private static void poll(BooleanSupplier cancelled, TestRun run, CountDownLatch done) {
    try {
      while (!done.await(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
        if (cancelled.getAsBoolean()) {
          run.cancel(CAUSE);
          return;
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
