package dev.jlit.runner.suite.python;

import dev.jlit.runner.os.process.Launch;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.os.process.Programs;
import dev.jlit.runner.os.process.TemporaryFolder;
import dev.jlit.runner.support.JlitException;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the user's Python, and starts it on the bridge's code. */
final class Interpreter {
  private static final String PYTHON_VARIABLE = "JLIT_PYTHON";
  private static final String RESOURCES = "dev/jlit/runner/bridge";

  /** Python imports straight from the jar, and not from the user's working folder. */
  private static final String BOOTSTRAP =
      "import sys; sys.path[:] = [sys.argv.pop(), *filter(None, sys.path)];"
          + " from jlit_bridge.server import main; main()";

  private final String path;
  private final Path folder;
  private final Map<String, String> environment;

  /** Python is wanted for the sake of {@code config}, which an error names. */
  Interpreter(Path config, Path folder, Map<String, String> environment) {
    path = find(config, folder, environment);
    this.folder = folder;
    // Python may start before the run has its temporary folder, so that comes with the options.
    this.environment = TemporaryFolder.removeFrom(environment);
  }

  static void startAhead(
      Path config, Path folder, Map<String, String> environment, ProcessScope scope) {
    try {
      Interpreter python = new Interpreter(config, folder, environment);
      scope.startAhead(Launch.of(python.argv(), folder, python.environment, Launch.Streams.PIPES));
    } catch (IOException | JlitException e) {
      // If Python is needed after all, starting it then reports the fault.
    }
  }

  Process start(ProcessScope scope) throws IOException {
    return Programs.start(argv(), folder, environment, scope);
  }

  String path() {
    return path;
  }

  private List<String> argv() {
    return List.of(path, "-B", "-c", BOOTSTRAP, resources().toString());
  }

  private static String find(Path config, Path folder, Map<String, String> environment) {
    String chosen = environment.getOrDefault(PYTHON_VARIABLE, "");
    String path = Programs.pathVariable(environment);
    List<String> usual =
        Programs.WINDOWS ? List.of("python", "python3") : List.of("python3", "python");
    for (String name : chosen.isEmpty() ? usual : List.of(chosen)) {
      Optional<Path> found = Programs.find(name, path, folder);
      if (found.isPresent()) {
        return found.get().toString();
      }
    }
    throw new JlitException(
        config
            + ": a Python config needs python3, but "
            + (chosen.isEmpty() ? "there is none on PATH" : "'" + chosen + "' was not found")
            + "; install it, set "
            + PYTHON_VARIABLE
            + " to its path, or use a lit.toml");
  }

  /** The bridge's folder, which for Python may go on inside a jar. */
  private static Path resources() {
    String compiled = System.getProperty("jlit.bridge"); // A copy in the launcher's cache.
    if (compiled != null && Path.of(compiled).toFile().isDirectory()) {
      return Path.of(compiled);
    }
    try {
      var location = Interpreter.class.getProtectionDomain().getCodeSource().getLocation();
      return Path.of(location.toURI()).resolve(RESOURCES);
    } catch (URISyntaxException | FileSystemNotFoundException | IllegalArgumentException e) {
      throw new JlitException("Python configs need lit-runner's jar to be a file of its own", e);
    }
  }
}
