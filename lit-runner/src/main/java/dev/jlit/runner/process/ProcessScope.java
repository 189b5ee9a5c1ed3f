package dev.jlit.runner.process;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Everything that one test starts. Cancelling it kills all of that; dropping it kills nothing,
 * since a passing test may have started a daemon that others share. Thread-safe.
 */
public final class ProcessScope {
  /** Children inherit this variable, which is how orphans are found. */
  public static final String MARKER_VARIABLE = "JLIT_SCOPE";

  private final String id = Long.toHexString(ThreadLocalRandom.current().nextLong() | 1L << 63);
  private final List<Process> processes = new ArrayList<>();
  private final List<Visit> visits = new ArrayList<>();
  private final List<Runnable> cancelActions = new ArrayList<>();
  private final Map<Process, Launch> startedAhead = new HashMap<>();
  private boolean startedAny;
  private volatile boolean cancelled;
  private final @Nullable TemporaryFolder temporary;

  /** A scope for single programs. */
  public ProcessScope() {
    this(null);
  }

  /** A scope for a test, whose pipelines keep their files in the folder. */
  public ProcessScope(@Nullable TemporaryFolder temporary) {
    this.temporary = temporary;
  }

  /** Only a test's scope has one. */
  public TemporaryFolder temporaryFolder() {
    return Objects.requireNonNull(temporary);
  }

  /**
   * Kills every process tree and orphan of the scope, interrupts its in-process commands, and
   * refuses new ones.
   */
  public void cancel() {
    List<Process> running;
    List<Runnable> actions;
    boolean mayHaveOrphans;
    synchronized (this) {
      cancelled = true;
      running = List.copyOf(processes);
      actions = List.copyOf(cancelActions);
      mayHaveOrphans = startedAny;
    }
    for (Process process : running) {
      ProcessTrees.kill(process.toHandle());
    }
    if (mayHaveOrphans) {
      ProcessTrees.killMarked(id);
    }
    synchronized (this) {
      for (Visit visit : visits) {
        visit.thread.interrupt();
      }
    }
    for (Runnable action : actions) {
      action.run();
    }
  }

  public boolean isCancelled() {
    return cancelled;
  }

  /** Lets {@link #cancel} interrupt this thread until the visit is closed, and never later. */
  public synchronized Visit enter() {
    Visit visit = new Visit();
    visits.add(visit);
    return visit;
  }

  /**
   * Adds something for {@link #cancel} to do last, such as ending a wait that no interrupt ends.
   */
  public synchronized void onCancel(Runnable action) {
    cancelActions.add(action);
  }

  /** Starts a process of this scope, and has it attended until it exits. */
  void run(Launch launch, Launcher.Attendant attendant) throws IOException {
    refuseIfCancelled();
    Launcher.run(launch, environmentOf(launch), process -> attendant.attend(adopt(process)));
  }

  /** Starts a process of this scope with a pipe for each stream, and leaves it to the caller. */
  Process start(Launch launch) throws IOException {
    refuseIfCancelled();
    Process ahead = takeAhead(launch);
    return ahead != null
        ? ahead
        : adopt(Launcher.start(launch.argv(), launch.folder(), environmentOf(launch)));
  }

  /** Starts a process now, for the first {@link #start} of the same launch to take over. */
  void startAhead(Launch launch) throws IOException {
    Process process = start(launch);
    synchronized (this) {
      startedAhead.put(process, launch);
    }
  }

  /** Kills what was started ahead and then not needed. */
  public synchronized void dropStartedAhead() {
    for (Process process : startedAhead.keySet()) {
      ProcessTrees.kill(process.toHandle());
    }
    startedAhead.clear();
  }

  private synchronized @Nullable Process takeAhead(Launch wanted) {
    for (Map.Entry<Process, Launch> ahead : startedAhead.entrySet()) {
      Process process = ahead.getKey();
      Launch launch = ahead.getValue();
      if (launch.argv().equals(wanted.argv())
          && launch.folder().equals(wanted.folder())
          && launch.environment().equals(wanted.environment())) {
        startedAhead.remove(process);
        return process;
      }
    }
    return null;
  }

  Fifos.@Nullable Fifo openFifo() throws IOException {
    return temporary == null ? null : temporary.fifos().open();
  }

  private Process adopt(Process process) {
    synchronized (this) {
      startedAny = true;
      for (int i = processes.size() - 1; i >= 0; i--) {
        if (!processes.get(i).isAlive()) {
          processes.remove(i);
        }
      }
      processes.add(process);
    }
    if (cancelled) { // while the process was starting
      ProcessTrees.kill(process.toHandle());
      ProcessTrees.killMarked(id);
    }
    return process;
  }

  void refuseIfCancelled() throws InterruptedIOException {
    if (cancelled) {
      throw new InterruptedIOException("cancelled");
    }
  }

  private Map<String, String> environmentOf(Launch launch) {
    if (!launch.marked()) {
      return launch.environment();
    }
    // Under another jlit, its marker is passed on so that it can find our orphans too.
    String outer = System.getenv(MARKER_VARIABLE);
    Map<String, String> environment = new HashMap<>(launch.environment());
    environment.put(MARKER_VARIABLE, outer == null ? id : outer + "/" + id);
    return environment;
  }

  /** A thread's stay in the scope. */
  public final class Visit implements AutoCloseable {
    private final Thread thread = Thread.currentThread();

    private Visit() {}

    @Override
    public void close() {
      synchronized (ProcessScope.this) {
        visits.remove(this);
        if (cancelled) {
          Thread.interrupted(); // The interrupt was for this test, not for the thread's next one.
        }
      }
    }
  }
}
