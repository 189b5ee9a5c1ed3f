package dev.jlit.runner.python;

import com.google.gson.JsonObject;
import dev.jlit.runner.process.ProcessScope;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Lends out the forks of Python in which tests run, and sorts their messages, which share Python's
 * one stream. Without {@code fork}, as on Windows, Python itself is the one worker. Thread-safe.
 */
final class Workers {
  private static final int KILL_SECONDS = 5;

  private final PythonBridge bridge;
  private final boolean forks;
  private final Semaphore turns;
  private final AtomicInteger lastNumber = new AtomicInteger();
  private final Map<String, BlockingQueue<String>> inboxes = new ConcurrentHashMap<>();
  private final Deque<String> idle = new ConcurrentLinkedDeque<>();
  private volatile Thread reader;
  private volatile boolean hasEnded;

  Workers(PythonBridge bridge, boolean forks) {
    this.bridge = bridge;
    this.forks = forks;
    turns = new Semaphore(forks ? Integer.MAX_VALUE : 1);
    if (!forks) {
      idle.push("");
    }
    reader = listen();
  }

  /** Waits until a worker can be had. Cancelling the scope kills it. */
  Worker take(ProcessScope scope) throws InterruptedException {
    turns.acquire();
    String address = idle.poll();
    return new Worker(address != null ? address : newAddress(), scope);
  }

  private String newAddress() throws InterruptedException {
    if (forks) {
      return lastNumber.incrementAndGet() + " ";
    }
    reader.join(KILL_SECONDS * 1000L);
    bridge.restart();
    reader = listen();
    return "";
  }

  private Thread listen() {
    hasEnded = false;
    Thread thread = new Thread(this::sort, "jlit-python");
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  /** Waits for Python's last words, and says whether they came in time. */
  boolean awaitEnd(int seconds) throws InterruptedException {
    reader.join(seconds * 1000L);
    return hasEnded;
  }

  private void sort() {
    try {
      for (String line = bridge.readLine(); line != null; line = bridge.readLine()) {
        String address = line.substring(0, Math.max(0, line.indexOf('{')));
        BlockingQueue<String> inbox = inboxes.get(address);
        if (inbox != null) {
          inbox.add(line.substring(address.length()));
        } else if (address.isEmpty()) {
          bridge.read(line); // What the atexit handlers printed.
        }
      }
    } finally {
      hasEnded = true;
      inboxes.values().forEach(inbox -> inbox.add(""));
    }
  }

  /**
   * A process, for the length of one job. It gets another only if it replied and was not killed.
   */
  final class Worker implements Dialogue, AutoCloseable {
    private final String address;
    private final ProcessScope scope;
    private final BlockingQueue<String> inbox = new LinkedBlockingQueue<>();
    private boolean hasReplied;
    private boolean isKilled;
    private boolean isOver;

    private Worker(String address, ProcessScope scope) {
      this.address = address;
      this.scope = scope;
      inboxes.put(address, inbox);
      scope.onCancel(this::kill);
    }

    Wire.JobReply perform(Wire.WorkerJob job, Callee callee) throws InterruptedException {
      JsonObject reply = ask(Wire.GSON.toJsonTree(job).getAsJsonObject(), callee);
      hasReplied = !reply.has("ended");
      return Wire.GSON.fromJson(reply, Wire.JobReply.class);
    }

    @Override
    public void send(JsonObject message) {
      bridge.writeLine(address + message);
      if (scope.isCancelled()) { // perhaps before there was a process to kill
        kill();
      }
    }

    @Override
    public JsonObject receive() throws InterruptedException {
      String line;
      boolean isLastChance;
      do {
        isLastChance = hasEnded || scope.isCancelled();
        line = inbox.poll(hasEnded ? 0 : KILL_SECONDS, TimeUnit.SECONDS);
      } while (line == null && !isLastChance);
      if (line != null && !line.isEmpty()) {
        return bridge.read(line);
      }
      JsonObject lost = new JsonObject();
      lost.addProperty("ended", "was lost, with the process that held the configs");
      return lost;
    }

    private synchronized void kill() {
      if (isOver) {
        return;
      }
      isKilled = true;
      if (forks) {
        bridge.writeLine(address);
      } else {
        bridge.killWithChildren();
      }
    }

    @Override
    public synchronized void close() {
      inboxes.remove(address);
      if (hasReplied && !isKilled) {
        idle.push(address);
      } else {
        kill();
      }
      isOver = true;
      turns.release();
    }
  }
}
