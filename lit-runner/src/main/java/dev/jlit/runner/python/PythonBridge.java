package dev.jlit.runner.python;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.jlit.runner.config.Defaults;
import dev.jlit.runner.process.Launch;
import dev.jlit.runner.process.ProcessScope;
import dev.jlit.runner.process.Programs;
import dev.jlit.runner.process.TemporaryFolder;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.run.Valgrind;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.support.Message;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URISyntaxException;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The {@code python3} child and the exchange of JSON lines with it. */
final class PythonBridge implements AutoCloseable {
  private static final String PYTHON_VARIABLE = "JLIT_PYTHON";
  private static final String RESOURCES = "dev/jlit/runner/bridge";

  /** Python imports straight from the jar, and not from the user's working folder. */
  private static final String BOOTSTRAP =
      "import sys; sys.path[:] = [sys.argv.pop(), *filter(None, sys.path)];"
          + " from jlit_bridge.server import main; main()";

  private final Process process;
  private final BufferedReader replies;
  private final String python;
  private final Consumer<Message> messages;
  private String unsent;

  /** Starts Python for the sake of {@code config}, which an error names. */
  PythonBridge(Path config, RunOptions options, Consumer<Message> messages, ProcessScope scope) {
    this.messages = messages;
    python = findPython(config, options.folder(), options.environment());
    try {
      process =
          Programs.start(argv(python), options.folder(), atStart(options.environment()), scope);
    } catch (IOException e) {
      throw new JlitException(config + ": cannot start " + python + ": " + e.getMessage(), e);
    }
    replies = new BufferedReader(new InputStreamReader(process.getInputStream(), UTF_8));
    unsent = toJson(options) + "\n";
  }

  static void startAhead(
      Path config, Path folder, Map<String, String> environment, ProcessScope scope) {
    try {
      List<String> argv = argv(findPython(config, folder, environment));
      scope.startAhead(Launch.of(argv, folder, atStart(environment), Launch.Streams.PIPES));
    } catch (IOException | JlitException e) {
      // If Python is needed after all, starting it then reports the fault.
    }
  }

  private static List<String> argv(String python) {
    return List.of(python, "-B", "-c", BOOTSTRAP, resources().toString());
  }

  /** Python may start before the run has its temporary folder, so that comes with the options. */
  private static Map<String, String> atStart(Map<String, String> environment) {
    Map<String, String> rest = new HashMap<>(environment);
    rest.keySet().removeAll(TemporaryFolder.VARIABLES);
    return rest;
  }

  /** Sends a request about a config file, passes on what it printed, and returns the reply. */
  JsonObject ask(Path config, JsonObject request) {
    String line;
    try {
      process.getOutputStream().write((unsent + request + "\n").getBytes(UTF_8));
      process.getOutputStream().flush();
      unsent = "";
      // A site hook or a wrapper script may print before our code takes the stream over.
      do {
        line = replies.readLine();
      } while (line != null && !line.startsWith("{\""));
    } catch (IOException e) {
      line = null;
    }
    if (line == null) {
      throw new JlitException(config + ": " + python + " ended before it answered" + lastWords());
    }
    JsonObject reply = JsonParser.parseString(line).getAsJsonObject();
    for (JsonElement message : reply.getAsJsonArray("messages")) {
      JsonArray pair = message.getAsJsonArray();
      Message.Level level = Message.Level.valueOf(pair.get(0).getAsString());
      messages.accept(new Message(level, pair.get(1).getAsString()));
    }
    if (reply.has("error")) {
      throw new JlitException(reply.get("error").getAsString());
    }
    return reply;
  }

  /** Ends Python. Programs that a config left running are its own affair. */
  @Override
  public void close() {
    try {
      process.getOutputStream().close();
    } catch (IOException alreadyGone) {
      process.destroyForcibly();
    }
    if (!hasEnded()) {
      process.destroyForcibly();
    }
  }

  private boolean hasEnded() {
    try {
      return process.waitFor(2, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  private String lastWords() {
    if (!hasEnded()) {
      return "";
    }
    String status = " (exit status " + process.exitValue() + ")";
    try {
      String errors = new String(process.getErrorStream().readAllBytes(), UTF_8).strip();
      return errors.isEmpty()
          ? status
          : status + ": " + errors.substring(errors.lastIndexOf('\n') + 1);
    } catch (IOException e) {
      return status;
    }
  }

  private static String findPython(Path config, Path folder, Map<String, String> environment) {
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
    try {
      var location = PythonBridge.class.getProtectionDomain().getCodeSource().getLocation();
      return Path.of(location.toURI()).resolve(RESOURCES);
    } catch (URISyntaxException | FileSystemNotFoundException | IllegalArgumentException e) {
      throw new JlitException("Python configs need lit-runner's jar to be a file of its own", e);
    }
  }

  private static JsonObject toJson(RunOptions options) {
    Map<String, String> temporary = new HashMap<>(options.environment());
    temporary.keySet().retainAll(TemporaryFolder.VARIABLES);
    JsonObject json = new JsonObject();
    json.add("temporaryFolderVariables", Json.of(temporary));
    json.add("environment", Json.of(Defaults.environment(options)));
    json.add("features", Json.of(Defaults.features(options)));
    json.add("params", Json.of(options.params()));
    json.add("path", Json.of(Defaults.extraPath(options)));
    Valgrind valgrind = options.valgrind();
    json.add("valgrindArgs", Json.of(valgrind == null ? List.of() : valgrind.args()));
    json.addProperty("toolChoice", options.toolChoice().name());
    json.addProperty("configPrefix", options.configPrefix());
    json.addProperty("debug", options.debug());
    json.addProperty("noExecute", options.noExecute());
    json.addProperty("valgrind", valgrind != null);
    json.addProperty("valgrindLeakCheck", valgrind != null && valgrind.leakCheck());
    json.addProperty("gtestSharding", options.gtestSharding());
    json.addProperty("perTestCoverage", options.perTestCoverage());
    json.addProperty("updateTests", options.updateTests());
    json.addProperty("retries", options.retries());
    json.addProperty("timeout", options.timeoutSeconds());
    return json;
  }
}
