package dev.jlit.runner.os.process;

import dev.jlit.runner.os.process.Programs.Captured;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.Daemons;
import dev.jlit.runner.util.Exhaustion;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Runs programs that report on themselves, such as with {@code --version}: in parallel, once each,
 * and with a time limit. Thread-safe.
 */
public final class Probes implements AutoCloseable {
  private static final int LIMIT_SECONDS = 60;

  private final ProcessScope scope;
  private final Map<List<Object>, Probe> started = new HashMap<>();

  /** Cancelling {@code scope} ends every probe. */
  public Probes(ProcessScope scope) {
    this.scope = scope;
  }

  /** Starts a program in the background, unless the same question was put before. */
  public synchronized Probe start(List<String> argv, Path folder, Map<String, String> environment) {
    List<Object> key = List.of(argv, folder, Map.copyOf(environment));
    Probe probe = started.get(key);
    if (probe == null) {
      probe = new Probe(argv, folder, Map.copyOf(environment));
      started.put(key, probe);
      scope.cancellation().onCancel(probe::abandon);
      Daemons.start("jlit-probe", probe.answer);
    }
    return probe;
  }

  /** Kills the probes that nobody waited for. */
  @Override
  public synchronized void close() {
    for (Probe probe : started.values()) {
      probe.abandon();
    }
  }

  /** One running program. */
  public static final class Probe {
    private final List<String> argv;
    private final ProcessScope scope = new ProcessScope();
    private final FutureTask<Captured> answer;

    private Probe(List<String> argv, Path folder, Map<String, String> environment) {
      this.argv = argv;
      Callable<Captured> run = () -> Programs.capture(argv, folder, environment, scope);
      answer = new FutureTask<>(run);
    }

    /** Waits for the program. No answer is an error, since a guess could hide tests. */
    public Captured await() {
      String command = "'" + String.join(" ", argv) + "'";
      try {
        Captured captured = answer.get(LIMIT_SECONDS, TimeUnit.SECONDS);
        if (scope.isCancelled()) {
          throw new JlitException(command + " was interrupted");
        }
        return captured;
      } catch (TimeoutException e) {
        abandon();
        throw new JlitException(command + " gave no answer in " + LIMIT_SECONDS + " seconds", e);
      } catch (InterruptedException e) {
        abandon();
        Thread.currentThread().interrupt();
        throw new JlitException(command + " was interrupted", e);
      } catch (ExecutionException e) {
        Exhaustion.check(e);
        throw new JlitException("cannot run " + command + ": " + e.getCause(), e);
      }
    }

    private void abandon() {
      if (!answer.isDone()) {
        scope.cancel();
      }
    }
  }
}
