package dev.jlit.runner.warm;

import dev.jlit.runner.process.ColdLauncher;
import dev.jlit.runner.process.Launch;
import dev.jlit.runner.process.StartRequest;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.exec.CommandLine;
import org.apache.commons.exec.launcher.CommandLauncher;

/**
 * Starts programs cold, without the JVM's signal mask. Its threads block SIGQUIT, and before Java
 * 20 a child inherits that. Unblocking it once for each worker costs a command nothing, but needs
 * JNA, so a short run has env do it instead. Thread-safe.
 */
final class UnblockingLauncher implements CommandLauncher {
  private static final boolean NEEDED = WarmLauncher.SUPPORTED && Runtime.version().feature() < 20;
  private static final int SIG_UNBLOCK = 1;
  private static final long SIGQUIT_BIT = 1L << 2;
  private static final String ENV = "/usr/bin/env";
  private static final String UNBLOCK = "--default-signal=QUIT";

  /** So many starts of env take as long as loading JNA. */
  private static final int ENV_STARTS = 48;

  /** Asked on first use. GNU's has the option from version 8.31 on. */
  private static final class Env {
    static final boolean UNBLOCKS = unblocks();

    private static boolean unblocks() {
      ProcessBuilder trial = new ProcessBuilder(ENV, UNBLOCK, "--list-signal-handling", ENV);
      trial.environment().clear();
      // It lists the signals that stay blocked or ignored, or says that it has no such option.
      try (InputStream said = trial.redirectErrorStream(true).start().getInputStream()) {
        return said.readAllBytes().length == 0;
      } catch (IOException noEnv) {
        return false;
      }
    }
  }

  private final CommandLauncher cold = new ColdLauncher();
  private final ThreadLocal<Boolean> unblocked = new ThreadLocal<>();
  private final AtomicInteger envStartsLeft = new AtomicInteger(ENV_STARTS);
  private final long sinceMillis = System.currentTimeMillis();

  /** Gives up env, since JNA is loaded anyway. */
  void useJna() {
    envStartsLeft.set(0);
  }

  /** A run that will need JNA in the end gains nothing from env. */
  void expectTests(int count) {
    if (count > ENV_STARTS) {
      useJna();
    }
  }

  /** The command line must be a {@link StartRequest}. */
  @Override
  public Process exec(CommandLine command, Map<String, String> environment) throws IOException {
    return exec(command, environment, ((StartRequest) command).launch().folder().toFile());
  }

  @Override
  public Process exec(CommandLine command, Map<String, String> environment, File folder)
      throws IOException {
    StartRequest request = (StartRequest) command;
    if (NEEDED && unblocked.get() == null) {
      if (envStartsLeft.getAndDecrement() > 0 && cannotTellEnv(request.launch()) && Env.UNBLOCKS) {
        request.startThrough(List.of(ENV, UNBLOCK, "--"));
      } else {
        unblockOnThisThread();
      }
    }
    return cold.exec(request, environment, folder);
  }

  @Override
  public boolean isFailure(int exitValue) {
    return cold.isFailure(exitValue);
  }

  /**
   * A program that env cannot start would look like one that ran and failed, so it must be sure to
   * start: not a script, and nothing that a test may still be writing.
   */
  private boolean cannotTellEnv(Launch launch) {
    for (String name : launch.environment().keySet()) {
      if (name.startsWith("LD_")) {
        return false;
      }
    }
    return !launch.argvForSearch().get(0).contains("=")
        && launch.program().toFile().lastModified() < sinceMillis
        && new File(ElfFile.read(launch.program()).loader()).isFile();
  }

  /** The JVM's handler of the signal works on any thread. */
  private void unblockOnThisThread() {
    useJna();
    unblocked.set(true);
    try {
      JnaLoader.require();
      long signals = Block.scratch().words(SIGQUIT_BIT);
      Libc.attempt(Syscall.RT_SIGPROCMASK, SIG_UNBLOCK, signals, 0, Block.WORD);
    } catch (MustStartCold noJna) {
      // Java alone cannot do it.
    }
  }
}
