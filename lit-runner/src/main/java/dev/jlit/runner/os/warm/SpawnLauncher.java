package dev.jlit.runner.os.warm;

import dev.jlit.runner.os.process.ColdLauncher;
import dev.jlit.runner.os.process.Launch;
import dev.jlit.runner.os.process.Programs;
import dev.jlit.runner.os.process.RequestLauncher;
import dev.jlit.runner.os.process.StartRequest;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.exec.launcher.CommandLauncher;
import org.jspecify.annotations.Nullable;

/**
 * Starts each program anew: with {@link Spawn} once a run is long enough to repay loading JNA or
 * needs a true wait status, and otherwise through the JDK. Thread-safe.
 */
final class SpawnLauncher implements RequestLauncher {
  /** Loading JNA takes as long as so many starts save. */
  private static final int SHORT_RUN_STARTS = 48;

  private final CommandLauncher jdk = new ColdLauncher();
  private final SignalMask signalMask = new SignalMask();
  private final AtomicInteger startsWithoutJna = new AtomicInteger(SHORT_RUN_STARTS);

  /** Says that JNA is loaded anyway. */
  void useJna() {
    startsWithoutJna.set(0);
  }

  /** A run that will need JNA in the end gains nothing by waiting. */
  void expectTests(int count) {
    if (count > SHORT_RUN_STARTS) {
      useJna();
    }
  }

  @Override
  public Process start(StartRequest request, Map<String, String> environment, File folder)
      throws IOException {
    if (WarmLauncher.SUPPORTED) {
      // What `not` makes of a status must not depend on how long the run is.
      if (request.launch().signals() == Launch.SignalWatch.TOLD_APART
          || JnaPreload.hasBegun()
          || startsWithoutJna.getAndDecrement() <= 0
          || !signalMask.clearWithoutJna(request)) {
        useJna();
        Process child = spawn(request.launch(), environment, folder);
        if (child != null) {
          return child;
        }
        signalMask.clearOnThisThread();
      }
    }
    return jdk.exec(request, environment, folder);
  }

  /** Null if nothing has run. The JDK then reports the fault, or gives a bare script to sh. */
  private static @Nullable Process spawn(
      Launch launch, Map<String, String> environment, File folder) throws IOException {
    if (!JnaLoader.hasLoaded() || !Spawn.POSSIBLE || launch.needsShell() || !canRetry(launch)) {
      return null;
    }
    List<String> argv = launch.argvForSearch();
    String program = Programs.isBareName(argv.get(0)) ? launch.program().toString() : argv.get(0);
    ChildStreams childStreams = new ChildStreams();
    int pid;
    try (childStreams) {
      CommandText text = CommandText.of(argv, environment, folder.getPath());
      childStreams.connect(launch.streams());
      pid = Spawn.start(CommandText.encode(program), text, childStreams.descriptors());
    } catch (MustStartCold notStarted) {
      childStreams.abandon();
      return null;
    }
    try {
      return new PolledChild(Pid.ofChild(pid), childStreams, /* warm= */ false);
    } catch (MustStartCold killed) {
      childStreams.abandon();
      throw killed; // It may have begun its work, so it must not run again.
    }
  }

  /** The other side of a named pipe would notice that it was opened twice. */
  private static boolean canRetry(Launch launch) {
    for (Redirect redirect : launch.streams().all()) {
      if (redirect.file() != null && ChildStreams.Kind.of(redirect) == ChildStreams.Kind.PIPE) {
        return false;
      }
    }
    return true;
  }
}
