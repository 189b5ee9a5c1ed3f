package dev.jlit.runner.process;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.exec.CommandLine;
import org.apache.commons.exec.DefaultExecutor;
import org.apache.commons.exec.ExecuteStreamHandler;
import org.apache.commons.exec.launcher.CommandLauncherFactory;
import org.jspecify.annotations.Nullable;

/**
 * The one place where processes start, through Commons Exec. Its own pumps cost a thread for each
 * stream and its watchdog reaches only the direct child, so {@link Pump} and {@link ProcessScope}
 * do those jobs.
 */
final class Launcher extends DefaultExecutor {
  /** Serves a process's streams, and returns once it has exited. */
  @FunctionalInterface
  interface Attendant {
    void attend(Process process) throws IOException;
  }

  private final Launch launch;
  private @Nullable Process process;
  private boolean attended;

  @SuppressWarnings("deprecation") // The builder that replaces this constructor makes no subclass.
  private Launcher(Launch launch) {
    this.launch = launch;
  }

  /** Starts the process, and has it attended on this thread. */
  static void run(Launch launch, Map<String, String> environment, Attendant attendant)
      throws IOException {
    Launcher launcher = new Launcher(launch);
    launcher.setExitValues(null);
    launcher.setStreamHandler(launcher.new Streams(attendant));
    try {
      launcher.execute(new Verbatim(launch.argv()), checked(environment));
    } catch (IOException e) {
      // Afterwards it only closes the streams again, which fails if the process left input unread.
      if (!launcher.attended) {
        throw e;
      }
    }
  }

  /** Starts a process with a pipe for each stream, and leaves it to the caller. */
  static Process start(List<String> argv, Path folder, Map<String, String> environment)
      throws IOException {
    return CommandLauncherFactory.createVMLauncher()
        .exec(new Verbatim(argv), checked(environment), folder.toFile());
  }

  /** The inherited way cannot hand a file to a child, or give two streams one descriptor. */
  @Override
  protected Process launch(CommandLine command, Map<String, String> environment, Path unused)
      throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command.toStrings());
    builder.environment().clear();
    builder.environment().putAll(environment);
    process =
        builder
            .directory(launch.folder().toFile())
            .redirectInput(launch.stdin())
            .redirectOutput(launch.stdout())
            .redirectError(launch.stderr())
            .redirectErrorStream(launch.mergeStderr())
            .start();
    return process;
  }

  private static Map<String, String> checked(Map<String, String> environment) throws IOException {
    for (Map.Entry<String, String> variable : environment.entrySet()) {
      String name = variable.getKey();
      if (name.indexOf('=', 1) >= 0 || name.contains("\0") || variable.getValue().contains("\0")) {
        throw new IOException("the variable '" + name + "' cannot be put in an environment");
      }
    }
    return environment;
  }

  /** Hands over the whole process, since the attendant must also see it exit. */
  private final class Streams implements ExecuteStreamHandler {
    private final Attendant attendant;

    Streams(Attendant attendant) {
      this.attendant = attendant;
    }

    @Override
    public void start() throws IOException {
      attendant.attend(Objects.requireNonNull(process));
      attended = true;
    }

    @Override
    public void stop() {}

    @Override
    public void setProcessInputStream(OutputStream stream) {}

    @Override
    public void setProcessOutputStream(InputStream stream) {}

    @Override
    public void setProcessErrorStream(InputStream stream) {}
  }

  /** {@link CommandLine#addArgument} trims and quotes, even when told not to. */
  private static final class Verbatim extends CommandLine {
    private final List<String> argv;

    Verbatim(List<String> argv) {
      super("verbatim");
      this.argv = argv;
    }

    @Override
    public String[] toStrings() {
      return argv.toArray(new String[0]);
    }
  }
}
