package dev.jlit.runner.os.warm;

import java.io.File;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The thread that loads one {@link HeldTool} and forks it for the workers, since ptrace takes its
 * orders from one thread only. Nobody waits long for the load or for a fork. Any fault ends the
 * holder for good. Thread-safe.
 */
final class Holder {
  /** A fork takes about a millisecond; one that takes this long is stuck. */
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(5);

  private static final long LOAD_PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(200);
  private static final long JOIN_MILLIS = 1000;

  private enum State {
    LOADING,
    READY,
    CLOSED
  }

  /** One worker's wish, which is settled once: by a process, or by null for a cold start. */
  private static final class Order {
    final CommandText text;
    final ChildStreams childStreams;
    private boolean settled;
    private @Nullable PolledChild process;

    Order(CommandText text, ChildStreams childStreams) {
      this.text = text;
      this.childStreams = childStreams;
    }

    /** The copy runs only if its worker still waits, so that no command can run twice. */
    synchronized void release(Tracee child) throws IOException {
      if (!settled) {
        process = new PolledChild(child.detach(), childStreams, /* warm= */ true);
        settle();
      }
    }

    synchronized void settle() {
      settled = true;
      notifyAll();
    }

    synchronized @Nullable PolledChild await() {
      long deadline = System.nanoTime() + PATIENCE_NANOS;
      while (!settled && waitOn(this, deadline)) {}
      settled = true;
      return process;
    }
  }

  private final int number;
  private final ToolKey key;
  private final LoadedFiles files;
  private final VariableReads reads = new VariableReads();
  private final Consumer<MustStartCold> refusals;
  private final HugePages hugePages;
  private final Thread thread;
  private final Deque<Order> orders = new ArrayDeque<>();
  private State state = State.LOADING;
  private @Nullable MustStartCold refusal;
  private boolean leaving;
  private int served;
  private @Nullable Pid pid;

  /** Starts loading in the background. */
  Holder(
      int number,
      ToolKey key,
      TestWriteScope reach,
      HugePages hugePages,
      Consumer<MustStartCold> refusals) {
    this.number = number;
    this.key = key;
    this.files = new LoadedFiles(key.program(), reach);
    this.hugePages = hugePages;
    this.refusals = refusals;
    thread = new Thread(this::run, "jlit-holder");
    thread.setDaemon(true);
    thread.start();
  }

  /** Names it, and so its address layout, among the holders of a run. */
  int number() {
    return number;
  }

  /** How many commands it has been asked for. */
  synchronized int served() {
    return served;
  }

  synchronized boolean isLoading() {
    return state == State.LOADING;
  }

  synchronized boolean isReady() {
    return state == State.READY;
  }

  synchronized boolean isClosed() {
    return state == State.CLOSED;
  }

  /**
   * Says whether it is ready, after a short wait for its load. That takes about as long as the cold
   * starts which it would otherwise compete with.
   */
  synchronized boolean awaitLoad() {
    long deadline = System.nanoTime() + LOAD_PATIENCE_NANOS;
    while (state == State.LOADING && waitOn(this, deadline)) {}
    return state == State.READY;
  }

  /** Why the load failed, as another of the same tool would. */
  synchronized @Nullable MustStartCold refusal() {
    return refusal;
  }

  /** Whether it is ready, and its load has seen nothing in which another key differs. */
  synchronized boolean suits(ToolKey other) {
    return state == State.READY
        && key.agreesButForVariables(other)
        && reads.cannotTellApart(key.environment(), other.environment());
  }

  /** How many workers wait for it. */
  synchronized int backlog() {
    return orders.size();
  }

  /** Whether a cold start would still load the same files. Only for a holder that was ready. */
  boolean isCurrent() {
    return files.areUnchanged();
  }

  /** Refuses a folder in which a cold start would find what the load did not. */
  void requireFit(File folder) throws MustStartCold {
    files.relativeLookups().requireMissingIn(folder);
  }

  /** Starts the command, or returns null if nothing of it has run or ever will. */
  @Nullable PolledChild start(CommandText text, ChildStreams childStreams) {
    Order order = new Order(text, childStreams);
    synchronized (this) {
      if (state != State.READY) {
        return null;
      }
      orders.add(order);
      served++;
      notifyAll();
    }
    PolledChild process = order.await();
    if (process == null) {
      close();
    }
    return process;
  }

  /** Kills the held tool. The commands that it started go on. */
  synchronized void close() {
    state = State.CLOSED;
    if (pid != null) {
      pid.kill();
    }
    for (Order order : orders) {
      order.settle();
    }
    orders.clear();
    notifyAll();
  }

  /** Closes it once the workers that wait for it have their commands. */
  synchronized void closeWhenIdle() {
    leaving = true;
    notifyAll();
  }

  /** Waits briefly until a closed holder has left nothing behind. */
  void awaitEnd() throws InterruptedException {
    thread.join(JOIN_MILLIS);
  }

  private void run() {
    try {
      WarmStartSupport.requireSuitable();
      JnaLoader.require();
      files.addProgram();
      try (DescriptorSocket socket = new DescriptorSocket();
          Tracee tracee = new Tracee(adopt(HolderProcess.spawn()))) {

        HeldTool tool = new HeldTool(tracee, socket, key, files, reads);
        tryOut(tool);
        serve(tool, tracee);
      }
    } catch (IOException | InterruptedException | RuntimeException e) {
      fail(e instanceof MustStartCold cause ? cause : new MustStartCold(e.toString()));
    } finally {
      close();
    }
  }

  private void serve(HeldTool tool, Tracee tracee) throws IOException, InterruptedException {
    try (HugeCode code = new HugeCode(hugePages, tracee, tool)) {
      for (Order order = next(null); order != null; order = next(order)) {
        try (Tracee child = tool.fork()) {
          tool.prepare(child, order.text, order.childStreams.descriptors());
          code.count(child);
          order.release(child);
        }
        code.swap();
      }
    }
  }

  /** Finds out that the system lacks something before a command's redirects are opened for it. */
  private void tryOut(HeldTool tool) throws IOException {
    try (ChildStreams childStreams = new ChildStreams();
        Tracee child = tool.fork()) {
      childStreams.connectStandIns(key.errors());
      CommandText text = CommandText.of(List.of(key.name()), key.environment(), "/");
      tool.prepare(child, text, childStreams.descriptors());
    }
  }

  private synchronized Pid adopt(Pid spawned) {
    pid = spawned;
    if (state == State.CLOSED) {
      spawned.kill();
    }
    return spawned;
  }

  /** An order stays in the queue while it is served, so that closing settles it too. */
  private synchronized @Nullable Order next(@Nullable Order served) throws InterruptedException {
    orders.remove(served);
    if (state == State.LOADING) {
      state = State.READY;
      notifyAll();
    }
    while (state == State.READY && orders.isEmpty() && !leaving) {
      wait();
    }
    return orders.peek();
  }

  private void fail(MustStartCold cause) {
    synchronized (this) {
      if (state == State.CLOSED) {
        return;
      }
      refusal = state == State.LOADING ? cause : null;
    }
    refusals.accept(cause);
  }

  /** Waits once on a monitor that this thread holds. False at the deadline or an interrupt. */
  private static boolean waitOn(Object monitor, long deadline) {
    try {
      TimeUnit.NANOSECONDS.timedWait(monitor, deadline - System.nanoTime());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
    return deadline - System.nanoTime() > 0;
  }
}
