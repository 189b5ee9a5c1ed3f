package dev.jlit.runner.os.warm;

import dev.jlit.runner.os.process.Launch;
import dev.jlit.runner.os.process.Programs;
import dev.jlit.runner.os.process.RequestLauncher;
import dev.jlit.runner.os.process.StartRequest;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.commons.exec.launcher.CommandLauncher;
import org.jspecify.annotations.Nullable;

/**
 * Starts the commands of one run: by forking a held tool where that is known to give the same
 * result, and otherwise cold. Thread-safe.
 */
public final class WarmLauncher implements RequestLauncher, AutoCloseable {
  static final boolean SUPPORTED =
      Programs.LINUX && Registers.ARCHITECTURE.equals(System.getProperty("os.arch"));

  private final SpawnLauncher cold = new SpawnLauncher();
  private final HoldCandidates candidates = new HoldCandidates();
  private final Set<String> said = ConcurrentHashMap.newKeySet();
  private final TestWriteScope reach;
  private final Consumer<String> notes;
  private @Nullable Holders holders;
  private boolean closed;

  /**
   * A launcher for tests that have not begun.
   *
   * @param testFolders where they write; no program there is held
   * @param notes hears, once each and on any thread, why one of LLVM's tools starts cold
   */
  public WarmLauncher(Collection<Path> testFolders, Consumer<String> notes) {
    Instant now = Instant.now();
    reach =
        new TestWriteScope(
            testFolders, TimeUnit.SECONDS.toNanos(now.getEpochSecond()) + now.getNano());
    this.notes = notes;
  }

  /** Says how many tests will run, which tells how much preparation pays. */
  public void expectTests(int count) {
    cold.expectTests(count);
  }

  /** A launcher that starts every command as this one starts those that it does not fork. */
  public CommandLauncher alwaysCold() {
    return cold;
  }

  @Override
  public Process start(StartRequest request, Map<String, String> environment, File folder)
      throws IOException {
    Launch launch = request.launch();
    if (SUPPORTED && candidates.includes(launch.program())) {
      try {
        PolledChild process = fork(request, environment, folder);
        if (process != null) {
          return process;
        }
      } catch (IOException e) {
        // If the fault is the command's, such as a bad redirect, the cold start reports it.
        note(launch.program(), String.valueOf(e.getMessage()));
      }
    }
    return cold.exec(request, environment, folder);
  }

  /** Ends the holders, but no command. Later commands start cold. */
  @Override
  public synchronized void close() {
    closed = true;
    if (holders != null) {
      holders.close();
    }
  }

  private @Nullable PolledChild fork(
      StartRequest request, Map<String, String> environment, File folder) throws IOException {
    Launch launch = request.launch();
    requirePlain(launch, environment);
    CommandText text =
        CommandText.of(launch.argvForSearch(), environment, folder.getAbsolutePath());
    Holder holder = holders().serve(ToolKey.of(launch, environment), request.layouts());
    if (holder == null || !folder.isDirectory()) {
      return null;
    } else if (!holder.isCurrent()) {
      holder.close();
      return null;
    }
    request.useLayout(holder.number());
    try (ChildStreams childStreams = new ChildStreams()) {
      PolledChild process = null;
      try {
        childStreams.connect(launch.streams());
        process = holder.start(text, childStreams);
        return process;
      } finally {
        if (process == null) {
          childStreams.abandon();
        }
      }
    }
  }

  private static void requirePlain(Launch launch, Map<String, String> environment)
      throws MustStartCold {
    if (launch.needsShell()) {
      throw new MustStartCold("it runs under ulimit, umask or 'not --crash'");
    }
    for (String name : environment.keySet()) {
      if (name.startsWith("LD_")
          ? !name.equals("LD_LIBRARY_PATH")
          : name.equals("GLIBC_TUNABLES")) {
        throw new MustStartCold(name + " is set");
      }
    }
  }

  private synchronized Holders holders() throws MustStartCold {
    if (closed) {
      throw new MustStartCold("the run has ended");
    } else if (holders == null) {
      holders = new Holders(reach, this::note);
      cold.useJna();
    }
    return holders;
  }

  private void note(Path program, String reason) {
    String text = program + " starts cold: " + reason;
    if (said.add(text)) {
      notes.accept(text);
    }
  }
}
