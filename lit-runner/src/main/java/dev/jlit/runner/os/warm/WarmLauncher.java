package dev.jlit.runner.os.warm;

import dev.jlit.runner.os.process.Launch;
import dev.jlit.runner.os.process.Programs;
import dev.jlit.runner.os.process.RequestLauncher;
import dev.jlit.runner.os.process.StartRequest;
import dev.jlit.runner.os.process.UserCache;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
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

  private static final int MAX_PROGRAMS = 4096;

  private final SpawnLauncher cold = new SpawnLauncher();
  private final Map<Path, Candidate> candidates = new ConcurrentHashMap<>();
  private final Outlook outlook = new Outlook();
  private final TestWriteScope reach;
  private final UserCache cache;
  private final ColdStartReasons reasons;
  private @Nullable Holders holders;
  private boolean closed;

  /**
   * A launcher for tests that have not begun.
   *
   * @param testFolders where they write; no program there is held
   * @param notes hears, once each and on any thread, why a much-used tool starts cold
   */
  public WarmLauncher(Collection<Path> testFolders, UserCache cache, Consumer<String> notes) {
    this.cache = cache;
    Instant now = Instant.now();
    reach =
        new TestWriteScope(
            testFolders, TimeUnit.SECONDS.toNanos(now.getEpochSecond()) + now.getNano());
    reasons = new ColdStartReasons(notes);
  }

  /** Says how many tests will run, which tells how much preparation pays. */
  public void expectTests(int count) {
    cold.expectTests(count);
    outlook.expect(count);
  }

  /** Says that one of those tests is over. */
  public void testEnded() {
    outlook.testEnded();
  }

  /** A launcher that starts every command as this one starts those that it does not fork. */
  public CommandLauncher alwaysCold() {
    return cold;
  }

  @Override
  public Process start(StartRequest request, Map<String, String> environment, File folder)
      throws IOException {
    Candidate tool = candidate(request.launch().program());
    if (SUPPORTED && tool.isPromising(outlook.isAtStartOfLongRun())) {
      try {
        PolledChild process = fork(request, environment, folder);
        if (process != null) {
          return process;
        }
      } catch (MustStartCold cause) {
        reasons.count(tool, cause);
      } catch (IOException e) {
        // If the fault is the command's, such as a bad redirect, the cold start reports it.
        reasons.note(tool.program(), String.valueOf(e.getMessage()));
      }
    }
    request.timeWith(tool);
    return cold.exec(request, environment, folder);
  }

  /** A line for a slow run whose tools started cold for a reason that the user can remove. */
  public Optional<String> advice(double runSeconds) {
    return reasons.advice(runSeconds);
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
    if (launch.needsShell()) {
      throw new MustStartCold("it runs under ulimit, umask or 'not --crash'");
    }
    LoaderSettings.requireNoneIn(environment);
    CommandText text =
        CommandText.of(launch.argvForSearch(), environment, folder.getAbsolutePath());
    Holder holder = holders().serve(ToolKey.of(launch, environment), request.layouts());
    if (holder == null || !holder.awaitLoad() || !folder.isDirectory()) {
      return null;
    } else if (!holder.isCurrent()) {
      holder.close();
      return null;
    }
    cold.useJna();
    holder.requireFit(folder);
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

  private Candidate candidate(Path program) {
    if (candidates.size() > MAX_PROGRAMS) {
      candidates.clear();
    }
    Candidate fresh = new Candidate(program, reach);
    return Objects.requireNonNullElse(candidates.putIfAbsent(program, fresh), fresh);
  }

  private synchronized Holders holders() throws MustStartCold {
    if (closed) {
      throw new MustStartCold("the run has ended");
    } else if (holders == null) {
      HugePages hugePages = new HugePages(reach, outlook, cache, new FreeMemory(Path.of("/")));
      holders = new Holders(reach, hugePages, this::loadFailed);
    }
    return holders;
  }

  private void loadFailed(Path program, MustStartCold cause) {
    if (cause.kind() == MustStartCold.Kind.NO_GAIN) {
      candidate(program).reject();
    }
    reasons.note(program, cause.reason());
  }
}
