package dev.jlit.runner.os.process;

import dev.jlit.runner.result.Termination;
import dev.jlit.runner.util.Exhaustion;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.exec.Executor;

/** Finds and runs single programs. */
public final class Programs {
  /** The status of a program that could not be started, as in a shell. */
  public static final int NOT_STARTED = 127;

  /** The status of a program whose scope was cancelled: that of a death by SIGKILL. */
  public static final int KILLED = 128 + 9;

  public static final boolean WINDOWS = File.separatorChar == '\\';

  public static final boolean LINUX = "Linux".equals(System.getProperty("os.name"));

  private static final List<String> SUFFIXES =
      WINDOWS ? List.of(".exe", ".com", ".bat", ".cmd", "") : List.of("");

  /** A finished program. Of each stream, the first and the last 32 MiB are kept. */
  public record Captured(int status, String stdout, String stderr, boolean started) {
    private static final int MAX_WORDS_CHARS = 500;
    private static final int CANNOT_EXECUTE = 126;
    private static final int LAST_SIGNAL = 64;

    /** Whether it never got to answer: it did not start or load, or it crashed. */
    public boolean brokeDown() {
      int signal = status - Termination.SIGNAL_BASE;
      return !started
          || status == CANNOT_EXECUTE
          || (WINDOWS
              ? terminationOf(status, Launch.SignalWatch.IGNORED) instanceof Termination.Killed
              : signal > 0 && signal <= LAST_SIGNAL)
          || (status != 0 && hasLoadersComplaint());
    }

    private boolean hasLoadersComplaint() {
      return Pattern.compile(
              "error while loading shared libraries|symbol lookup error"
                  + "|version `\\S+' not found \\(required by")
          .matcher(stderr)
          .find();
    }

    /** The lines of both streams that hold text, without colours. */
    public Stream<String> lines() {
      String text = (stdout + "\n" + stderr).replaceAll("\\e\\[[\\d;]*m", "");
      return text.lines().map(String::strip).filter(line -> !line.isEmpty());
    }

    /** What it printed, on one line. Of a long text, both ends are kept. */
    private String words() {
      String text = String.join(" ", lines().toList());
      int half = MAX_WORDS_CHARS / 2;
      return text.length() <= MAX_WORDS_CHARS
          ? text
          : text.substring(0, half) + " ... " + text.substring(text.length() - half);
    }

    /** How the program of this name ended, and its words. */
    public String describe(String program) {
      String words = words();
      return program
          + (started ? " exited with " + status : " did not start")
          + (words.isEmpty() ? " and printed nothing" : ": " + words);
    }
  }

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

  /** A search path on which the POSIX utilities that jlit itself needs are found. */
  public static String standardPath() {
    return "/usr/bin:/bin:" + pathVariable(System.getenv());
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
    Capture stdout = new Capture(Capture.WHOLE_BYTES);
    Captured end = capture(argv, folder, environment, scope, stdout);
    return new Captured(end.status, stdout.text(), end.stderr, end.started);
  }

  /** The same for an output of any length, which goes to {@code stdout} and is not kept. */
  public static Captured capture(
      List<String> argv,
      Path folder,
      Map<String, String> environment,
      ProcessScope scope,
      OutputStream stdout) {
    Capture stderr = new Capture(Capture.WHOLE_BYTES);
    try {
      int status =
          scope.execute(Launch.of(argv, folder, environment, Launch.Streams.PIPES), stdout, stderr);
      return new Captured(status, "", stderr.text(), true);
    } catch (InterruptedIOException cancelled) {
      return new Captured(KILLED, "", stderr.text(), true);
    } catch (IOException e) {
      Exhaustion.check(e);
      return new Captured(NOT_STARTED, "", stderr.text() + e.getMessage() + "\n", false);
    }
  }

  /** A class of the library that another JVM needs on its class path to run programs. */
  public static Class<?> library() {
    return Executor.class;
  }

  /** lit's words for a program that is on no PATH. */
  public static String notFound(String name) {
    return "'" + name + "': command not found";
  }

  /** lit's words for a program that would not start. */
  public static String cannotStart(Object program, String cause) {
    return "Could not create process (" + program + ") due to " + cause;
  }

  /**
   * On Windows an unhandled exception gives one of the system's own statuses. abort gives 3, as do
   * ordinary failures, so like LLVM's {@code not} we call that a crash only where one is expected.
   */
  static Termination terminationOf(int exitValue, Launch.SignalWatch watch) {
    boolean aborted = exitValue == 3 && watch == Launch.SignalWatch.EXPECTED;
    return WINDOWS && (aborted || (exitValue & 0xBFFF0000) == 0x80000000)
        ? new Termination.Killed(exitValue - Termination.SIGNAL_BASE)
        : new Termination.Exited(exitValue);
  }

  /**
   * Starts a long-lived program to talk to over its stdin and stdout. The caller ends it, by
   * closing its input or cancelling the scope, and must read its stderr.
   */
  public static Process start(
      List<String> argv, Path folder, Map<String, String> environment, ProcessScope scope)
      throws IOException {
    return scope.startOrTakeOver(Launch.of(argv, folder, environment, Launch.Streams.PIPES));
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
