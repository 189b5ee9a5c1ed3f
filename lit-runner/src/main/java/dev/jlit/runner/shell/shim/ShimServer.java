package dev.jlit.runner.shell.shim;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.os.process.Capture;
import dev.jlit.runner.os.process.DeviceDemand;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.os.process.TemporaryFolder;
import dev.jlit.runner.result.Printed;
import dev.jlit.runner.shell.common.BackgroundTask;
import dev.jlit.runner.shell.common.FileCheckTool;
import dev.jlit.runner.shell.common.NoVerdict;
import dev.jlit.runner.shell.common.ShellOptions;
import java.io.BufferedReader;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where the shims under one program reach this JVM: a named pipe in a folder that only this user
 * can enter, and that is not the tests' TMPDIR. On Windows it is a file, which is read at the end,
 * and each shim starts a JVM.
 */
public final class ShimServer implements AutoCloseable, Runnable, ShimEventLog.Server {
  /** Holds this JVM's process id, a colon, and the server's path. */
  static final String VARIABLE = "JLIT_DESK";

  /** Holds the number of the script's running line. */
  static final String LINE_VARIABLE = "JLIT_LINE";

  private static final String CLOSING = "closing";

  private final Path path;
  private final @Nullable RandomAccessFile pipe;
  private final TemporaryFolder folder;
  private final ProcessScope scope;
  private final Map<String, String> environment;
  private final FileCheckTool.@Nullable CrossCheck crossCheck;
  private final File unheard;
  private final long unheardBefore;
  private final ShimEventLog eventLog;
  private final DeviceCalls deviceCalls;
  private final @Nullable BackgroundTask listener;
  private volatile boolean copiesInput;
  private boolean closed;
  private boolean heardAll;

  /** Opens a server for a program with this environment. The demands go by line, from 0. */
  public ShimServer(
      Map<String, String> environment,
      ShellOptions options,
      ProcessScope scope,
      FileCheckTool.@Nullable CrossCheck crossCheck,
      List<DeviceDemand> demands)
      throws IOException {
    deviceCalls = new DeviceCalls(scope, demands);
    unheard = ToolShims.unheard(options);
    unheardBefore = unheard.length();
    this.scope = scope;
    this.crossCheck = crossCheck;
    this.environment = environment;
    eventLog = new ShimEventLog(this, crossCheck != null);
    folder = scope.temporaryFolder().annex();
    Path fifo = folder.newFifos();
    path = fifo == null ? folder.newFile() : fifo;

    pipe = fifo == null ? null : new RandomAccessFile(fifo.toFile(), "rw");
    listener = pipe == null ? null : BackgroundTask.start(this);
  }

  /** The program's environment, in which shims find this server. */
  public Map<String, String> environment() {
    Map<String, String> extended = new LinkedHashMap<>(environment);
    extended.put(VARIABLE, ProcessHandle.current().pid() + ":" + path);
    extended.put(LINE_VARIABLE, "0");
    return extended;
  }

  /** Ask after closing. */
  public ShimEventLog.Line takeLine(int number) {
    return eventLog.takeLine(number);
  }

  /** The first lack of a verdict in the lines that were not taken. Ask after closing. */
  public @Nullable NoVerdict firstUndecided() {
    return eventLog.firstUndecided();
  }

  /** After closing, throws unless all that was said has arrived. */
  public void requireWhole() throws NoVerdict {
    if (!heardAll) {
      throw NoVerdict.unresolved(
          "cannot tell whether each tool gave a verdict: " + path + " was removed or unreadable");
    }
    if (unheard.length() > unheardBefore) {
      throw NoVerdict.unresolved(
          "one of jlit's tools gave no verdict in this test, or in another of its folder that ran"
              + " meanwhile; to learn which, do not take "
              + VARIABLE
              + " from it, as `env -i` does");
    }
  }

  /** From now on, each call keeps a copy of what was piped to it. */
  public void copyInput() {
    copiesInput = true;
  }

  @Override
  public ShimCall serve(String tool, long pid, boolean onSparePipes) {
    ShimPipes pipes = onSparePipes ? sparePipes() : new ShimPipes(path + "." + pid, null);
    ShimCall call = new ShimCall(tool, pid, pipes, environment, crossCheck);
    call.start(copiesInput ? new Capture(Printed.MAX_BYTES / 2) : null);
    return call;
  }

  private ShimPipes sparePipes() {
    return new ShimPipes(path.toString(), folder);
  }

  @Override
  public void lend(long pid, int line, String request) {
    deviceCalls.serve(new File(path + "." + pid + ".gpu"), pid, line, request);
  }

  @Override
  public void run() {
    try {
      FileInputStream input =
          pipe == null ? new FileInputStream(path.toFile()) : new FileInputStream(pipe.getFD());
      try (BufferedReader news = new BufferedReader(new InputStreamReader(input, UTF_8))) {
        for (String line; (line = news.readLine()) != null && !line.equals(CLOSING); ) {
          eventLog.add(line);
        }
      }
      heardAll = true;
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      scope.cancel(); // Shims would wait for ever.
    }
  }

  /** Reads what is still on its way, and removes the server. */
  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    if (pipe == null && Files.exists(path)) {
      run();
    }
    boolean wasThere = path.toFile().delete();
    if (pipe != null && listener != null) {
      try (pipe) {
        pipe.write((CLOSING + "\n").getBytes(UTF_8));
        listener.await();
      } catch (IOException listenerHasFailed) {
        wasThere = false;
      }
    }
    sparePipes().deleteUnlessTaken();
    deviceCalls.close();
    heardAll &= wasThere;
    eventLog.close(scope.isCancelled() || Thread.currentThread().isInterrupted());
  }
}
