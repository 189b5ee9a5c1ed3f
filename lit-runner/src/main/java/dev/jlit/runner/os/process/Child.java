package dev.jlit.runner.os.process;

import dev.jlit.runner.result.Termination;
import dev.jlit.runner.util.Daemons;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A process whose streams a {@link Pump} serves. */
public final class Child {
  /** Every system's pipes take this much without blocking the writer. */
  private static final int PIPE_CAPACITY = 4096;

  private final Process process;
  private final StartRequest request;
  private final @Nullable Pipe input;
  private final OutputStream stdout;
  private final OutputStream stderr;
  private final Fifos.@Nullable Fifo fifo;
  private boolean pumpFeedsInput;
  private int fed;
  private boolean finished;
  private volatile @Nullable IOException lostInput;

  Child(
      Process process,
      StartRequest request,
      @Nullable Pipe input,
      OutputStream stdout,
      OutputStream stderr) {
    this.fifo = request.fifo();
    this.process = process;
    this.request = request;
    this.input = input;
    this.stdout = stdout;
    this.stderr = stderr;
    if (input == null) {
      closeQuietly(process.getOutputStream());
    } else {
      input.startConsumer();
      pumpFeedsInput = true;
    }
  }

  /** How it ended. Ask once, after the pump has finished. */
  public Termination termination() {
    if (process instanceof DirectChild child) {
      // The JDK tells a signal from an exit status only when asked to, so neither does this.
      Termination end = child.termination();
      return end.crashed() && request.launch().signals() == Launch.SignalWatch.IGNORED
          ? new Termination.Exited(end.status())
          : end;
    }
    return request.termination(process.exitValue());
  }

  /** Whether it was forked from a tool that had been loaded before. */
  public boolean startedWarm() {
    return process instanceof DirectChild child && child.isWarm();
  }

  /** Says that its output can meet a later command's, which therefore gets another layout. */
  public void ruleOutLayout() {
    request.ruleOutLayout();
  }

  boolean isFinished() {
    return finished;
  }

  boolean hasExited() {
    return !process.isAlive();
  }

  void awaitExit(long millis) throws InterruptedException {
    process.waitFor(millis, TimeUnit.MILLISECONDS);
  }

  /** Moves what can be moved without blocking, and returns how many bytes of output that was. */
  int move(Pump pump) throws IOException {
    boolean exited = hasExited(); // Asked first, so that all its output is there to be read.
    IOException lost = lostInput;
    if (lost != null) {
      pump.refuseIfStopped();
      throw lost;
    }
    if (pumpFeedsInput && input != null && !exited) {
      feed(input);
    }
    int moved = 0;
    int count;
    do {
      pump.refuseIfStopped();
      count = copy(process.getInputStream(), stdout, exited, pump);
      count += copy(process.getErrorStream(), stderr, exited, pump);
      count += fifo == null ? 0 : copy(fifo.reader(), piped(), exited, pump);
      moved += count;
    } while (exited && count > 0);
    if (exited) {
      request.noteExit();
      // Output for the log alone is not waited for: a daemon may hold that open for ever.
      if (fifo != null
          || (process instanceof DirectChild && request.piped() != StartRequest.Piped.NEITHER)) {
        copyLateOutput(pump);
      }
      release();
      stdout.close();
      stderr.close();
      if (input != null) {
        input.finishConsumer();
      }
    }
    return moved;
  }

  private OutputStream piped() {
    return stdout instanceof Pipe.Writer ? stdout : stderr;
  }

  /** As in any shell, the next command's input ends when the last background writer has gone. */
  private void copyLateOutput(Pump pump) throws IOException {
    byte[] buffer = pump.buffer(1);
    for (int count = awaitPiped(buffer); count >= 0; count = awaitPiped(buffer)) {
      ((Pipe.Writer) piped()).pipe().put(buffer, 0, count);
    }
  }

  /** Waits for bytes, or an interrupt; -1 once every writer has gone. */
  private int awaitPiped(byte[] buffer) throws IOException {
    if (fifo != null) {
      return fifo.await(buffer);
    }
    InputStream own =
        request.piped() == StartRequest.Piped.STDOUT
            ? process.getInputStream()
            : process.getErrorStream();
    return own.read(buffer);
  }

  /** Kills it if it still runs, and gives its descriptors back. */
  void release() {
    if (process.isAlive()) {
      ProcessTrees.kill(process);
      if (process instanceof DirectChild) {
        process.destroy(); // The JDK does not reap it.
      }
    }
    if (pumpFeedsInput) {
      closeQuietly(process.getOutputStream());
    }
    closeQuietly(process.getInputStream());
    closeQuietly(process.getErrorStream());
    finished = true;
  }

  private static int copy(InputStream from, OutputStream to, boolean exited, Pump pump)
      throws IOException {
    Pipe pipe = to instanceof Pipe.Writer writer ? writer.pipe() : null;
    int available = pipe != null && pipe.isFull() && !exited ? 0 : from.available();
    if (available == 0) {
      return 0;
    }
    byte[] buffer = pump.buffer(available);
    int count = Math.max(0, from.read(buffer, 0, Math.min(available, buffer.length)));
    if (pipe == null) {
      to.write(buffer, 0, count);
    } else {
      pipe.put(buffer, 0, count);
    }
    return count;
  }

  /** Java cannot write without blocking, so input that might block gets a thread. */
  private void feed(Pipe from) throws IOException {
    long waiting = from.size();
    if (fed + waiting > PIPE_CAPACITY) {
      pumpFeedsInput = false;
      Daemons.start("jlit-stdin", () -> feedToTheEnd(from));
      return;
    }
    byte[] buffer = new byte[(int) waiting + 1];
    int count;
    while ((count = from.poll(buffer, 0, buffer.length)) > 0 && send(buffer, count)) {
      fed += count;
    }
    if (count != 0) {
      pumpFeedsInput = false;
      closeQuietly(process.getOutputStream());
      from.finishConsumer();
    }
  }

  private void feedToTheEnd(Pipe from) {
    byte[] buffer = new byte[Pump.BUFFER_BYTES];
    try {
      int count;
      do {
        count = from.take(buffer);
      } while (count > 0 && send(buffer, count));
      from.finishConsumer();
    } catch (IOException | InterruptedException e) {
      // It must not take part of its input for the whole, and its death is no verdict either.
      lostInput = new IOException("a command's input was lost: " + e.getMessage(), e);
      ProcessTrees.kill(process);
    } finally {
      closeQuietly(process.getOutputStream());
    }
  }

  /** Returns whether the process still reads its input. */
  private boolean send(byte[] bytes, int count) {
    try {
      process.getOutputStream().write(bytes, 0, count);
      process.getOutputStream().flush();
      return true;
    } catch (IOException closedByTheProcess) {
      return false;
    }
  }

  private static void closeQuietly(Closeable stream) {
    try {
      stream.close();
    } catch (IOException closedByTheProcess) {
      // Its descriptor is closed all the same.
    }
  }
}
