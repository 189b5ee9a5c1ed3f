package dev.jlit.runner.command.guest;

import java.io.InputStream;
import java.io.PrintStream;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the classes of a {@link MainRun} call in place of their namesakes in {@link System} and
 * {@link Runtime}. Only the {@link ClassRewriter} refers to them.
 */
@SuppressWarnings("DoNotCallSuggester") // An exit never returns.
public final class ProcessStandIns {
  private ProcessStandIns() {}

  private static MainRun run() {
    return Objects.requireNonNull(MainRun.onTheStack());
  }

  public static void exit(int status) {
    throw run().exit(status, true);
  }

  public static void exit(Runtime runtime, int status) {
    exit(status);
  }

  public static void halt(Runtime runtime, int status) {
    MainRun run = MainRun.onTheStack();
    if (run != null) {
      throw run.exit(status, false);
    }
    GuestCall ofTool = GuestCall.ofThisThread();
    if (ofTool != null) {
      ofTool.refuse("called Runtime.halt; a tool must return its status");
    }
    throw new CallEnded();
  }

  public static void addShutdownHook(Runtime runtime, Thread hook) {
    run().hooks.add(hook);
  }

  public static boolean removeShutdownHook(Runtime runtime, Thread hook) {
    return run().hooks.remove(hook);
  }

  public static Map<String, String> getenv() {
    return Map.copyOf(run().environment);
  }

  public static @Nullable String getenv(String name) {
    return run().environment.get(name);
  }

  public static InputStream in() {
    return run().in;
  }

  public static PrintStream out() {
    return run().out;
  }

  public static PrintStream err() {
    return run().err;
  }

  public static void setIn(InputStream stream) {
    run().in = stream;
  }

  public static void setOut(PrintStream stream) {
    run().out = stream;
  }

  public static void setErr(PrintStream stream) {
    run().err = stream;
  }

  /** Comes before each use of something that leads to the JVM's real streams. */
  public static void refuse(String member) {
    throw run().refuse("uses " + member + ", which bypasses the pipeline; run it as a program");
  }
}
