package dev.jlit.runner.os.process;

import dev.jlit.runner.util.Exhaustion;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.commons.exec.DefaultExecutor;
import org.apache.commons.exec.Executor;
import org.apache.commons.exec.ProcessDestroyer;
import org.apache.commons.exec.PumpStreamHandler;
import org.apache.commons.exec.launcher.CommandLauncher;
import org.jspecify.annotations.Nullable;

/**
 * The processes that one test starts. Cancelling it kills all of that; dropping it kills nothing,
 * since a passing test may have started a daemon that others share. Thread-safe.
 */
public final class ProcessScope {
  /** Children inherit this variable, which is how orphans are found. */
  public static final String MARKER_VARIABLE = "JLIT_SCOPE";

  private volatile String id = newId();
  private final List<Process> processes = new ArrayList<>();

  private final Cancellation cancellation = new Cancellation();
  private final Map<Process, Launch> startedAhead = new HashMap<>();
  private volatile boolean startedAny;

  private volatile @Nullable DeviceLender deviceLender;
  private volatile @Nullable JavaMains mains;
  private final @Nullable TemporaryFolder temporary;
  private final CommandLauncher launcher;
  private final Layouts layouts;

  /** A scope for single programs. */
  public ProcessScope() {
    temporary = null;
    launcher = new ColdLauncher();
    layouts = new Layouts();
    cancellation.onCancel(this::kill);
  }

  /** A scope within a run, whose pipelines keep their files in the folder. */
  public ProcessScope(TemporaryFolder temporary, CommandLauncher launcher) {
    this(temporary, launcher, new Layouts());
  }

  /** The same, for a test that may have run before. */
  public ProcessScope(TemporaryFolder temporary, CommandLauncher launcher, Layouts layouts) {
    this.launcher = launcher;
    this.temporary = temporary;
    this.layouts = layouts;
    cancellation.onCancel(this::kill);
  }

  public Layouts layouts() {
    return layouts;
  }

  /** A scope for single programs has none. */
  public TemporaryFolder temporaryFolder() {
    return Objects.requireNonNull(temporary);
  }

  /** What ends this scope. It kills the processes first, and no new one starts after that. */
  public Cancellation cancellation() {
    return cancellation;
  }

  public void cancel() {
    cancellation.cancel("cancelled");
  }

  /** Kills every process tree and orphan of the scope. */
  private void kill() {
    List<Process> running;
    boolean mayHaveOrphans;
    synchronized (this) {
      running = List.copyOf(processes);
      mayHaveOrphans = startedAny;
    }
    for (Process process : running) {
      ProcessTrees.kill(process);
    }
    if (mayHaveOrphans) {
      ProcessTrees.killMarked(id);
    }
  }

  /** From now on, cancelling spares the processes that were started so far, and their children. */
  public synchronized void letGo() {
    processes.clear();
    id = newId();
  }

  private static String newId() {
    return Long.toHexString(ThreadLocalRandom.current().nextLong() | 1L << 63);
  }

  /** Lets its commands call these main classes. */
  public ProcessScope with(JavaMains value) {
    mains = value;
    return this;
  }

  /** Empty unless the command calls one of its main classes. */
  public Optional<JavaMains.Call> findMain(List<String> argv) {
    JavaMains known = mains;
    return known == null ? Optional.empty() : known.find(argv);
  }

  /** The plain commands of the main classes whose registered names are words of a script. */
  public Map<String, List<String>> mainsNamedIn(String script) {
    JavaMains known = mains;
    return known == null ? Map.of() : known.namedIn(script);
  }

  /**
   * Throws if a main class cannot start that a command calls, itself or through a wrapper or a
   * script among its words. The JVM would only exit with 1, as a failing main method does.
   */
  public void requireMainsStart(List<String> command, Path folder, Map<String, String> environment)
      throws IOException {
    JavaMains known = mains;
    if (known != null) {
      known.requireStart(command, folder, environment, this);
    }
  }

  /** Says where the test's commands get their devices. */
  public void lendDevicesThrough(DeviceLender lender) {
    deviceLender = lender;
  }

  /** Throws unless the test was offered devices. */
  public DeviceLender deviceLender() throws IOException {
    DeviceLender lender = deviceLender;
    if (lender == null) {
      throw new IOException("only %{gpu} in a RUN line can lease a GPU");
    }
    return lender;
  }

  public boolean isCancelled() {
    return cancellation.isCancelled();
  }

  /** Starts a process of this scope, and leaves its streams to the caller. */
  Process start(StartRequest request) throws IOException {
    refuseIfCancelled();
    startedAny = true; // The process may exist although starting it fails, for want of a thread.
    try {
      return adopt(launcher.exec(request, environmentOf(request.launch())));
    } catch (IOException e) {
      Exhaustion.check(e);
      throw e;
    }
  }

  /**
   * Runs a program with empty input to its end on Commons Exec's executor, and gives its status.
   */
  int execute(Launch launch, OutputStream stdout, OutputStream stderr) throws IOException {
    refuseIfCancelled();
    PumpStreamHandler streams = new PumpStreamHandler(stdout, stderr);
    Executor executor =
        DefaultExecutor.builder()
            .setWorkingDirectory(launch.folder().toFile())
            .setExecuteStreamHandler(streams)
            .get();
    executor.setExitValues(null);
    executor.setProcessDestroyer(new Adopter());
    int status = executor.execute(new StartRequest(launch, this), environmentOf(launch));
    if (isCancelled() || status == Executor.INVALID_EXITVALUE) {
      throw new InterruptedIOException("cancelled");
    }
    return status;
  }

  /** Starts a process, unless the same launch was started ahead. */
  Process startOrTakeOver(Launch launch) throws IOException {
    refuseIfCancelled();
    Process ahead = takeAhead(launch);
    return ahead != null ? ahead : start(new StartRequest(launch, this));
  }

  /** Lets a program that is slow to start get ready for a likely call of {@link Programs#start}. */
  public void startAhead(Launch launch) throws IOException {
    Process process = startOrTakeOver(launch);
    synchronized (this) {
      startedAhead.put(process, launch);
    }
  }

  /** Kills what was started ahead and then not needed. */
  public synchronized void dropStartedAhead() {
    for (Process process : startedAhead.keySet()) {
      ProcessTrees.kill(process);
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
    if (isCancelled()) { // while the process was starting
      ProcessTrees.kill(process);
      ProcessTrees.killMarked(id);
    }
    return process;
  }

  void refuseIfCancelled() throws InterruptedIOException {
    if (isCancelled()) {
      throw new InterruptedIOException("cancelled");
    }
  }

  private Map<String, String> environmentOf(Launch launch) throws IOException {
    for (Map.Entry<String, String> variable : launch.environment().entrySet()) {
      String name = variable.getKey();
      if (name.indexOf('=', 1) >= 0 || name.contains("\0") || variable.getValue().contains("\0")) {
        throw new IOException("the variable '" + name + "' cannot be put in an environment");
      }
    }
    if (!launch.marked()) {
      return launch.environment();
    }
    // Under another jlit, its marker is passed on so that it can find our orphans too.
    String outer = System.getenv(MARKER_VARIABLE);
    Map<String, String> environment = new HashMap<>(launch.environment());
    environment.put(MARKER_VARIABLE, outer == null ? id : outer + "/" + id);
    return environment;
  }

  /** Puts the process of an executor under this scope. */
  private final class Adopter implements ProcessDestroyer {
    @Override
    public boolean add(Process process) {
      adopt(process);
      return true;
    }

    @Override
    public boolean remove(Process process) {
      return true;
    }

    @Override
    public int size() {
      return 0;
    }
  }
}
