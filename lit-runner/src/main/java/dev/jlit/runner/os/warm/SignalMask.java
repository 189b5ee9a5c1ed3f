package dev.jlit.runner.os.warm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.os.process.Launch;
import dev.jlit.runner.os.process.StartRequest;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/**
 * Keeps the JVM's signal mask from the programs that the JDK starts. Its threads block SIGQUIT, and
 * before Java 20 a child inherits that. Thread-safe.
 */
final class SignalMask {
  private static final boolean INHERITED = Runtime.version().feature() < 20;
  private static final int SIG_UNBLOCK = 1;
  private static final long SIGQUIT_BIT = 1L << 2;
  private static final String ENV = "/usr/bin/env";
  private static final String UNBLOCK = "--default-signal=QUIT";

  /** Asked on first use. GNU's has the option from version 8.31 on. */
  private static final class Env {
    static final boolean UNBLOCKS = unblocks();

    private static boolean unblocks() {
      ProcessBuilder trial = new ProcessBuilder(ENV, UNBLOCK, "--list-signal-handling", ENV);
      trial.environment().clear();
      try {
        Process listing = trial.redirectErrorStream(true).start();
        // It lists the signals that stay blocked or ignored, as a background job's SIGINT does, and
        // then the variables, of which a wrapper in its place would add some.
        try (InputStream output = listing.getInputStream()) {
          String said = new String(output.readAllBytes(), UTF_8);
          return !said.contains("QUIT") && !said.contains("=") && listing.waitFor() == 0;
        }
      } catch (IOException noEnv) {
        return false;
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        return false;
      }
    }
  }

  private final long sinceMillis = System.currentTimeMillis();

  /** Has env do it for one program, if that is possible. */
  boolean clearWithoutJna(StartRequest request) {
    if (!INHERITED) {
      return true;
    } else if (cannotTellEnv(request.launch()) && Env.UNBLOCKS) {
      request.startThrough(List.of(ENV, UNBLOCK, "--"));
      return true;
    }
    return false;
  }

  /** The JVM's handler of the signal works on any thread. Java alone cannot do this. */
  void clearOnThisThread() {
    if (INHERITED && JnaLoader.hasLoaded()) {
      long signals = NativeBlock.scratch().words(SIGQUIT_BIT);
      Libc.attempt(Syscall.RT_SIGPROCMASK, SIG_UNBLOCK, signals, 0, NativeBlock.WORD);
    }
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
}
