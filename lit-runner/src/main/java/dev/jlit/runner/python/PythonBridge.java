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
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The {@code python3} child and the exchange of JSON lines with it. */
final class PythonBridge implements Dialogue, Dialogue.Callee, AutoCloseable {
  private static final int ATEXIT_SECONDS = 60;
  private static final String PYTHON_VARIABLE = "JLIT_PYTHON";
  private static final String RESOURCES = "dev/jlit/runner/bridge";

  /** Python imports straight from the jar, and not from the user's working folder. */
  private static final String BOOTSTRAP =
      "import sys; sys.path[:] = [sys.argv.pop(), *filter(None, sys.path)];"
          + " from jlit_bridge.server import main; main()";

  private final String python;
  private final Consumer<Message> messages;
  private final RunOptions options;
  private final ProcessScope scope;
  private final Object writing = new Object();
  private final List<JsonObject> answered = new ArrayList<>();
  private volatile Process process;
  private volatile boolean isRepeating;
  private Path currentConfig;
  private boolean stays;
  private @Nullable ConfigScripts scripts;
  private volatile @Nullable Workers workers;

  /** Starts Python for the sake of {@code config}, which an error names. */
  PythonBridge(Path config, RunOptions options, Consumer<Message> messages, ProcessScope scope) {
    this.messages = messages;
    this.options = options;
    this.scope = scope;
    currentConfig = config;
    python = findPython(config, options.folder(), options.environment());
    process = start();
    send(toJson(options));
  }

  private Process start() {
    try {
      return Programs.start(argv(python), options.folder(), atStart(options.environment()), scope);
    } catch (IOException e) {
      throw new JlitException(
          currentConfig + ": cannot start " + python + ": " + e.getMessage(), e);
    }
  }

  /**
   * Replaces a Python that has ended by one that was asked the same. If that fails, it ends too.
   */
  void restart() {
    isRepeating = true;
    try {
      process = start();
      send(toJson(options));
      for (JsonObject request : answered) {
        replyTo(request);
      }
      scope.letGo();
    } catch (JlitException e) {
      say(Message.warning("the configs did not load a second time: " + e.getMessage()));
      kill();
    } finally {
      closeScripts();
      isRepeating = false;
    }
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
    currentConfig = config;
    JsonObject reply = replyTo(request);
    answered.add(request);
    return reply;
  }

  private JsonObject replyTo(JsonObject request) {
    JsonObject reply;
    try {
      reply = ask(request, this);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new JlitException(currentConfig + ": interrupted", e);
    }
    stays |= reply.has("stays") && reply.get("stays").getAsBoolean();
    if (reply.has("error")) {
      throw new JlitException(reply.get("error").getAsString());
    }
    return reply;
  }

  @Override
  public void send(JsonObject message) {
    writeLine(message.toString());
  }

  @Override
  public JsonObject receive() {
    String line;
    // A site hook or a wrapper script may print before our code takes the stream over.
    do {
      line = readLine();
    } while (line != null && !line.startsWith("{\""));
    if (line == null) {
      stays = false;
      throw new JlitException(
          currentConfig + ": " + python + " ended before it answered" + lastWords());
    }
    return read(line);
  }

  @Override
  public JsonObject answer(String service, JsonObject arguments) throws InterruptedException {
    if (scripts == null) {
      scripts = new ConfigScripts(options, scope);
    }
    return new ScriptServices(scripts, List.of()).answer(service, arguments);
  }

  /** If Python has ended, reading tells of that. */
  void writeLine(String line) {
    try {
      synchronized (writing) {
        process.getOutputStream().write((line + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
      }
    } catch (IOException ended) {
      kill();
    }
  }

  /** Null once Python has ended. */
  @Nullable String readLine() {
    try {
      return process.inputReader(UTF_8).readLine();
    } catch (IOException ended) {
      return null;
    }
  }

  /** Parses a message, and passes on what Python printed before it. */
  JsonObject read(String line) {
    JsonObject message = JsonParser.parseString(line).getAsJsonObject();
    for (JsonElement said : message.getAsJsonArray("messages")) {
      JsonArray pair = said.getAsJsonArray();
      if (!isRepeating) {
        say(
            new Message(
                Message.Level.valueOf(pair.get(0).getAsString()), pair.get(1).getAsString()));
      }
    }
    return message;
  }

  synchronized void say(Message message) {
    messages.accept(message);
  }

  /** If Python has code to run later, it takes no more requests but those of {@link #workers}. */
  boolean stayIfNeeded() {
    closeScripts();
    if (stays && workers == null) {
      workers =
          new Workers(this, ask(currentConfig, Json.request("serve")).get("forks").getAsBoolean());
      scope.letGo(); // After Ctrl-C, the atexit handlers should still run.
    }
    return stays;
  }

  Workers workers() {
    return Objects.requireNonNull(workers);
  }

  void killWithChildren() {
    List<ProcessHandle> children = process.descendants().toList();
    kill();
    children.forEach(ProcessHandle::destroyForcibly);
  }

  private void kill() {
    process.toHandle().destroyForcibly();
  }

  /** Ends Python. Programs that a config left running are its own affair. */
  @Override
  public void close() {
    closeScripts();
    Workers listening = workers == null && stays ? new Workers(this, false) : workers;
    try {
      synchronized (writing) {
        process.getOutputStream().close();
      }
      if (listening != null && !listening.awaitEnd(ATEXIT_SECONDS)) {
        say(
            Message.warning(
                "the configs' atexit handlers were ended after " + ATEXIT_SECONDS + " seconds"));
      }
    } catch (IOException alreadyGone) {
      kill();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    if (!hasEnded()) {
      kill();
    }
  }

  private void closeScripts() {
    if (scripts != null) {
      scripts.close(this::say);
      scripts = null;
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
    String compiled = System.getProperty("jlit.bridge"); // A copy in the launcher's cache.
    if (compiled != null && Path.of(compiled).toFile().isDirectory()) {
      return Path.of(compiled);
    }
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
    json.addProperty("toolChoice", options.toolChoice().name());
    json.add("litConfig", litConfigArguments(options));
    return json;
  }

  private static JsonObject litConfigArguments(RunOptions options) {
    Valgrind valgrind = options.valgrind();
    JsonObject json = new JsonObject();
    json.add("params", Json.of(options.params()));
    json.add("path", Json.of(Defaults.extraPath(options)));
    json.add("pass_env", Json.of(options.passedVariables()));
    json.add("valgrindArgs", Json.of(valgrind == null ? List.of() : valgrind.args()));
    json.addProperty("config_prefix", options.configPrefix());
    json.addProperty("debug", options.debug());
    json.addProperty("diagnostic_level", options.debug() ? "debug" : "note");
    json.addProperty("noExecute", options.noExecute());
    json.addProperty("useValgrind", valgrind != null);
    json.addProperty("valgrindLeakCheck", valgrind != null && valgrind.leakCheck());
    json.addProperty("gtest_sharding", options.gtestSharding());
    json.addProperty("per_test_coverage", options.perTestCoverage());
    json.addProperty("update_tests", options.updateTests());
    json.addProperty("maxRetriesPerTest", options.retries());
    json.addProperty("maxIndividualTestTime", options.timeoutSeconds());
    return json;
  }
}
