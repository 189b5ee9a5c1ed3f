package dev.jlit.runner.engine.schedule;

import dev.jlit.runner.os.process.ProcFileSystem;
import dev.jlit.runner.os.process.Programs;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A small process that outlives a killed run, and ends the commands that still use its devices. The
 * system frees the run's locks at once, so a file tells other runs to wait for the guard.
 */
final class LeaseGuard implements AutoCloseable {
  /** Marks the commands that have a device, and all that they start. */
  static final String VARIABLE = "JLIT_LEASE";

  private static final Pattern SIGN = Pattern.compile("jlit-guard\\.([-\\w]+)\\.(\\d{1,18})");
  private static final long PATIENCE_NANOS = 10_000_000_000L;

  /** Its input ends without a line only if the run has died. */
  private static final String SCRIPT =
      """
      trap '' HUP INT TERM
      read -r closed && exit
      for sweep in 1 2 3 4 5 6 7 8 9 10; do
        found=$(grep -lsF -e "$1" /proc/[0-9]*/environ)
        [ -n "$found" ] || break
        for file in $found; do file=${file#/proc/}; kill -9 "${file%/environ}"; done
        sleep 1
      done
      rm -f "$2.$$"
      """;

  private final String id = UUID.randomUUID().toString();
  private final Lease alive;
  private final Process process;
  private final File sign;
  private final Map<String, Long> firstSeen = new HashMap<>();

  /** Whether this system lets a guard find the commands. */
  static boolean isPossible() {
    return Programs.LINUX && !ProcFileSystem.isForeign();
  }

  LeaseGuard() throws IOException {
    Path stem = MachineLocks.folder().resolve("jlit-guard." + id);
    ProcessBuilder builder =
        new ProcessBuilder(
            "/bin/sh", "-c", SCRIPT, "jlit-guard", VARIABLE + "=" + id, stem.toString());
    builder.environment().clear();
    builder.environment().put("PATH", Programs.standardPath());
    process = builder.redirectOutput(Redirect.DISCARD).redirectError(Redirect.DISCARD).start();
    alive = Objects.requireNonNullElse(MachineLocks.ofEveryone().tryLease(id), Lease.NONE);
    sign = new File(stem + "." + process.pid());
    sign.createNewFile();
  }

  String id() {
    return id;
  }

  /** Whether the guard of a dead run is still at work. */
  synchronized boolean isAnotherBusy() {
    File[] files = MachineLocks.folder().toFile().listFiles();
    for (File file : files == null ? new File[0] : files) {
      Matcher name = SIGN.matcher(file.getName());
      if (name.matches() && hasDied(name.group(1))) {
        long since = firstSeen.computeIfAbsent(file.getName(), key -> System.nanoTime());
        if (ProcessHandle.of(Long.parseLong(name.group(2))).isPresent()
            && System.nanoTime() - since < PATIENCE_NANOS) {
          return true;
        }
        file.delete();
      }
    }
    return false;
  }

  private static boolean hasDied(String run) {
    try (Lease free = MachineLocks.ofEveryone().tryLease(run)) {
      return free != null && MachineLocks.ofEveryone().areShared();
    }
  }

  @Override
  public void close() {
    sign.delete();
    alive.close();
    try (OutputStream input = process.getOutputStream()) {
      input.write('\n');
    } catch (IOException alreadyGone) {
      // Then it has nothing to be told.
    }
  }
}
