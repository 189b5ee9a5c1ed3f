package dev.jlit.runner.process;

import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds and runs single programs. */
public final class Programs {
  /** The status of a program that could not be started, as in a shell. */
  public static final int NOT_STARTED = 127;

  /** The status of a program whose scope was cancelled: that of a death by SIGKILL. */
  public static final int KILLED = 128 + 9;

  public static final boolean WINDOWS = File.separatorChar == '\\';

  private static final List<String> SUFFIXES =
      WINDOWS ? List.of(".exe", ".com", ".bat", ".cmd", "") : List.of("");
  private static final int CAPTURED_BYTES = 32 << 20;

  /** A finished program. Of each stream, the first and the last 32 MiB are kept. */
  public record Captured(int status, String stdout, String stderr) {}

  private Programs() {}

  /**
   * The executable file that a shell in {@code folder} would run. Nothing is cached: a lookup costs
   * a hundredth of a spawn, and tests create programs.
   */
  public static Optional<Path> find(String name, String pathVariable, Path folder) {
    if (!isBareName(name)) {
      return executable(folder, name);
    }
    for (int start = 0, end; start < pathVariable.length(); start = end + 1) {
      end = pathVariable.indexOf(File.pathSeparatorChar, start);
      end = end < 0 ? pathVariable.length() : end;
      String entry = start == end ? "." : pathVariable.substring(start, end);
      Optional<Path> found = executable(folder, entry + File.separator + name);
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }

  /** Whether the name has no folder, so that it is looked up on PATH. */
  public static boolean isBareName(String name) {
    return name.indexOf('/') < 0 && name.indexOf(File.separatorChar) < 0;
  }

  /** The value of PATH, or "". Windows may spell the name otherwise. */
  public static String pathVariable(Map<String, String> environment) {
    String path = environment.get("PATH");
    return path != null ? path : WINDOWS ? environment.getOrDefault("Path", "") : "";
  }

  /**
   * Runs a program with empty input, looking it up on the PATH of {@code environment}. A failure to
   * start it is {@link #NOT_STARTED} with the cause on stderr; a cancelled run is {@link #KILLED}.
   */
  public static Captured capture(
      List<String> argv, Path folder, Map<String, String> environment, ProcessScope scope) {
    Capture stdout = new Capture(CAPTURED_BYTES);
    Capture stderr = new Capture(CAPTURED_BYTES);
    try (Pump pump = new Pump(scope)) {
      Launch launch = Launch.piped(resolve(argv, folder, environment), folder, environment);
      return new Captured(pump.runAlone(launch, stdout, stderr), stdout.text(), stderr.text());
    } catch (InterruptedIOException cancelled) {
      return new Captured(KILLED, stdout.text(), stderr.text());
    } catch (IOException e) {
      return new Captured(NOT_STARTED, stdout.text(), stderr.text() + e.getMessage() + "\n");
    }
  }

  /**
   * Starts a long-lived program to talk to over its stdin and stdout. The caller ends it, by
   * closing its input or cancelling the scope, and must read its stderr.
   */
  public static Process start(
      List<String> argv, Path folder, Map<String, String> environment, ProcessScope scope)
      throws IOException {
    return scope.start(Launch.piped(resolve(argv, folder, environment), folder, environment));
  }

  /** Lets a program that is slow to start get ready for a likely call of {@link #start}. */
  public static void startAhead(
      List<String> argv, Path folder, Map<String, String> environment, ProcessScope scope)
      throws IOException {
    scope.startAhead(Launch.piped(resolve(argv, folder, environment), folder, environment));
  }

  private static List<String> resolve(
      List<String> argv, Path folder, Map<String, String> environment) throws IOException {
    String name = argv.get(0);
    Optional<Path> program = find(name, pathVariable(environment), folder);
    if (program.isEmpty()) {
      throw new IOException("'" + name + "': command not found");
    }
    String[] resolved = argv.toArray(new String[0]);
    resolved[0] = program.get().toString();
    return List.of(resolved);
  }

  private static Optional<Path> executable(Path folder, String path) {
    for (String suffix : SUFFIXES) {
      // File rather than Files, which throws and catches an exception for each miss.
      File file = new File(path + suffix);
      file = file.isAbsolute() ? file : new File(folder.toFile(), file.getPath());
      if (file.isFile() && file.canExecute()) {
        try {
          return Optional.of(file.toPath());
        } catch (InvalidPathException notInThisLocale) {
          return Optional.empty();
        }
      }
    }
    return Optional.empty();
  }
}
