package dev.jlit.runner.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.spi.ToolProvider;

/**
 * One call of a tool, on a thread that can be left behind: tools ignore interrupts, and a test's
 * timeout must hold even so. The output passes through a queue, since the caller owns the streams.
 */
final class ToolThread {
  private enum Kind {
    STDOUT,
    STDERR,
    END
  }

  private record Chunk(Kind kind, String text) {}

  private final BlockingQueue<Chunk> chunks = new ArrayBlockingQueue<>(256);
  private final ToolProvider tool;
  private final List<String> args;
  private volatile boolean abandoned;

  ToolThread(ToolProvider tool, List<String> args) {
    this.tool = tool;
    this.args = args;
  }

  int runFor(Invocation call) throws IOException, InterruptedException, ExecutionException {
    FutureTask<Integer> task = new FutureTask<>(this::callTool);
    Thread thread = new Thread(task, "jlit-" + tool.name());
    thread.setDaemon(true);
    thread.start();
    try {
      Writer stdout = new OutputStreamWriter(call.stdout(), UTF_8);
      Writer stderr = new OutputStreamWriter(call.stderr(), UTF_8);
      for (Chunk chunk = chunks.take(); chunk.kind() != Kind.END; chunk = chunks.take()) {
        (chunk.kind() == Kind.STDOUT ? stdout : stderr).append(chunk.text()).flush();
      }
      return task.get();
    } finally {
      abandoned = true;
      task.cancel(true);
      chunks.clear();
    }
  }

  private int callTool() throws InterruptedIOException {
    try {
      return tool.run(writer(Kind.STDOUT), writer(Kind.STDERR), args.toArray(new String[0]));
    } finally {
      Thread.interrupted(); // A tool that leaves the flag set must not lose its END.
      send(new Chunk(Kind.END, ""));
    }
  }

  private void send(Chunk chunk) throws InterruptedIOException {
    try {
      if (!abandoned) {
        chunks.put(chunk);
      }
    } catch (InterruptedException e) {
      throw new InterruptedIOException("the test was cancelled");
    }
  }

  private PrintWriter writer(Kind kind) {
    return new PrintWriter(
        new Writer() {
          @Override
          public void write(char[] text, int start, int length) throws IOException {
            send(new Chunk(kind, new String(text, start, length)));
          }

          @Override
          public void flush() {}

          @Override
          public void close() {}
        });
  }
}
