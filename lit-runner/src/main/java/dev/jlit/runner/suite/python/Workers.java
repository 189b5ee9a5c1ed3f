package dev.jlit.runner.suite.python;

import com.google.gson.JsonObject;
import dev.jlit.runner.os.process.ProcessScope;
import java.io.IOException;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;

/** Lends out the processes in which the tests of Python formats run. Thread-safe. */
final class Workers {
  private final PythonBridge bridge;
  private final boolean forks;
  private final Semaphore turns;
  private final Deque<Worker> idle = new ConcurrentLinkedDeque<>();

  Workers(PythonBridge bridge, boolean forks) {
    this.bridge = bridge;
    this.forks = forks;
    turns = new Semaphore(forks ? Integer.MAX_VALUE : 1);
    if (!forks) {
      idle.push(new SoleWorker(bridge));
    }
  }

  /** Waits until a worker can be had. Cancelling the scope kills it. */
  Loan take(ProcessScope scope) throws IOException, InterruptedException {
    turns.acquire();
    Worker worker = idle.poll();
    return new Loan(worker != null ? worker : start(scope), scope);
  }

  private Worker start(ProcessScope scope) throws IOException {
    if (forks) {
      return ForkedWorker.start(bridge, scope.temporaryFolder());
    }
    bridge.restart();
    return new SoleWorker(bridge);
  }

  /** Ends the forks, once all are idle. */
  void dismiss() {
    if (forks) {
      bridge.order(Json.request("dismiss"));
    }
    for (Worker worker = idle.poll(); worker != null; worker = idle.poll()) {
      worker.hangUp();
    }
  }

  /** A worker, for the length of one job. It gets another only if it replied and was not killed. */
  final class Loan implements AutoCloseable {
    private final Worker worker;
    private boolean hasReplied;
    private boolean isOver;

    private Loan(Worker worker, ProcessScope scope) {
      this.worker = worker;
      scope.cancellation().onCancel(this::kill);
      if (scope.isCancelled()) {
        kill();
      }
    }

    FormatMessages.JobReply perform(FormatMessages.WorkerJob job, BridgeRequest.Callee callee)
        throws InterruptedException {
      JsonObject reply = worker.ask(FormatMessages.GSON.toJsonTree(job).getAsJsonObject(), callee);
      hasReplied = !reply.has("ended");
      return FormatMessages.GSON.fromJson(reply, FormatMessages.JobReply.class);
    }

    private synchronized void kill() {
      if (!isOver) {
        isOver = true;
        worker.kill();
      }
    }

    @Override
    public synchronized void close() {
      if (hasReplied && !isOver) {
        isOver = true;
        idle.push(worker);
      } else {
        kill();
      }
      turns.release();
    }
  }
}
