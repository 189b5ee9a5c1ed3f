package dev.jlit.runner.shell.shim;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.os.process.DeviceDemand;
import dev.jlit.runner.os.process.DeviceLender;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.os.process.ProcessTrees;
import dev.jlit.runner.shell.common.BackgroundTask;
import dev.jlit.runner.util.IoErrors;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Leases devices to the shims of one {@link ShimServer}. A shim reads from a named pipe that it was
 * heard, then lines of the form {@code NAME=value} and then {@code go}, or else why it cannot have
 * a device. It then becomes its command, so the loan lasts as long as its process.
 */
final class DeviceCalls implements AutoCloseable {
  private static final int POLL_MILLIS = 10;

  private final ProcessScope scope;
  private final List<DeviceDemand> ofLines;
  private final List<BackgroundTask> tasks = new ArrayList<>();
  private final Map<Long, DeviceLender.Loan> loans = new ConcurrentHashMap<>();

  /** A line's commands may run at once, so each borrows what serves its whole line. */
  DeviceCalls(ProcessScope scope, List<DeviceDemand> ofLines) {
    this.scope = scope;
    this.ofLines = ofLines;
  }

  /** The request is the shim's count and the name of its program. */
  synchronized void serve(File pipe, long pid, int line, String request) {
    tasks.removeIf(BackgroundTask::isDone);
    tasks.add(BackgroundTask.start(() -> attend(pipe, pid, line, request)));
  }

  private void attend(File pipe, long pid, int line, String request) {
    String[] words = request.split(" ", 2);
    DeviceDemand own = DeviceDemand.parse(words[0]);
    // Opened for reading too, which never blocks. The shim has it open already.
    try (RandomAccessFile reply = new RandomAccessFile(pipe, "rw")) {
      pipe.delete();
      reply.write("heard\n".getBytes(UTF_8));
      String answer = own == null ? "it needs a number of GPUs\n" : lend(own, pid, line, words[1]);
      reply.write(answer.getBytes(UTF_8));
      while (loans.containsKey(pid)) {
        Thread.sleep(POLL_MILLIS);
        endLoansOfTheDead();
      }
    } catch (IOException e) {
      scope.cancel(); // The shim would wait for ever.
    } catch (InterruptedException deskHasClosed) {
      // The loan ends with the script.
    } finally {
      end(pid);
    }
  }

  private String lend(DeviceDemand own, long pid, int line, String program) {
    endLoansOfTheDead();
    try {
      DeviceDemand whole = line < ofLines.size() ? own.and(ofLines.get(line)) : own;
      DeviceLender.Loan loan = scope.deviceLender().borrow(whole, program);
      loans.put(pid, loan);
      StringBuilder answer = new StringBuilder();
      loan.environment(own).forEach((name, value) -> answer.append(name + "=" + value + "\n"));
      return answer + "go\n";
    } catch (IOException e) {
      return IoErrors.describe(e) + "\n";
    }
  }

  private void endLoansOfTheDead() {
    synchronized (loans) { // The next borrower must not find a loan half ended.
      for (long pid : loans.keySet()) {
        if (!ProcessTrees.exists(pid)) {
          end(pid);
        }
      }
    }
  }

  private void end(long pid) {
    DeviceLender.Loan loan = loans.remove(pid);
    if (loan != null) {
      loan.close();
    }
  }

  /** Ends every wait and every loan. */
  @Override
  public synchronized void close() {
    tasks.forEach(BackgroundTask::interrupt);
    tasks.forEach(BackgroundTask::await);
  }
}
