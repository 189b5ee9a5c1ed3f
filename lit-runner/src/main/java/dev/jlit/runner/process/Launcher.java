package dev.jlit.runner.process;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.commons.exec.CommandLine;
import org.apache.commons.exec.launcher.CommandLauncher;
import org.apache.commons.exec.launcher.CommandLauncherFactory;

/**
 * The one place where processes start. It uses the launcher of Commons Exec but not its executor,
 * whose pumps cost a thread per stream and whose watchdog reaches only the direct child.
 */
final class Launcher {
  private static final CommandLauncher COMMONS_EXEC = CommandLauncherFactory.createVMLauncher();

  private Launcher() {}

  static Process start(Launch launch, Map<String, String> environment) throws IOException {
    for (Map.Entry<String, String> variable : environment.entrySet()) {
      String name = variable.getKey();
      if (name.indexOf('=', 1) >= 0 || name.contains("\0") || variable.getValue().contains("\0")) {
        throw new IOException("the variable '" + name + "' cannot be put in an environment");
      }
    }
    if (!launch.hasRedirects()) {
      return COMMONS_EXEC.exec(new Verbatim(launch.argv()), environment, launch.folder().toFile());
    }
    // Commons Exec cannot hand a file to a child, or give two streams one descriptor.
    ProcessBuilder builder = new ProcessBuilder(launch.argv());
    builder.environment().clear();
    builder.environment().putAll(environment);
    return builder
        .directory(launch.folder().toFile())
        .redirectInput(launch.stdin())
        .redirectOutput(launch.stdout())
        .redirectError(launch.stderr())
        .redirectErrorStream(launch.mergeStderr())
        .start();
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
