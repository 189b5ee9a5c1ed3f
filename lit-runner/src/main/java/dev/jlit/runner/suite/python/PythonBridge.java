package dev.jlit.runner.suite.python;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.os.process.ProcessTrees;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.support.Message;
import dev.jlit.runner.util.Daemons;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The {@code python3} child and the exchange of JSON lines with it. */
final class PythonBridge implements BridgeRequest, BridgeRequest.Callee, AutoCloseable {
  private static final int ATEXIT_SECONDS = 60;

  private final Interpreter python;
  private final Consumer<Message> messages;
  private final RunOptions options;
  private final ProcessScope scope;
  private final Object exchanging = new Object();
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
    python = new Interpreter(config, options.folder(), options.environment());
    process = start();
    send(StartMessage.of(options));
  }

  private Process start() {
    try {
      return python.start(scope);
    } catch (IOException e) {
      throw new JlitException(
          currentConfig + ": cannot start " + python.path() + ": " + e.getMessage(), e);
    }
  }

  /**
   * Replaces a Python that has ended by one that was asked the same. If that fails, it ends too.
   */
  void restart() {
    isRepeating = true;
    try {
      process = start();
      send(StartMessage.of(options));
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

  /** If Python has ended, reading tells of that. */
  @Override
  public void send(JsonObject message) {
    try {
      process.getOutputStream().write(Json.line(message));
      process.getOutputStream().flush();
    } catch (IOException ended) {
      kill();
    }
  }

  @Override
  public JsonObject receive() {
    JsonObject message = receiveUnlessEnded();
    if (message == null) {
      stays = false;
      throw new JlitException(
          currentConfig + ": " + python.path() + " ended before it answered" + lastWords());
    }
    return message;
  }

  @Nullable JsonObject receiveUnlessEnded() {
    try {
      String line;
      // A site hook or a wrapper script may print before our code takes the stream over.
      do {
        line = process.inputReader(UTF_8).readLine();
      } while (line != null && !line.startsWith("{\""));
      return line == null ? null : read(line);
    } catch (IOException ended) {
      return null;
    }
  }

  /** A request about the workers, from any thread. The reply is null if Python has ended. */
  @Nullable JsonObject order(JsonObject request) {
    synchronized (exchanging) {
      send(request);
      return receiveUnlessEnded();
    }
  }

  @Override
  public JsonObject answer(String service, JsonObject arguments) throws InterruptedException {
    if (scripts == null) {
      scripts = new ConfigScripts(options, scope.cancellation(), this::say);
    }
    return new ScriptServices(scripts, new Replacements(List.of())).answer(service, arguments);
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
    List<ProcessHandle> children = ProcessTrees.descendantsOf(process.toHandle());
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
    if (workers != null) {
      workers.dismiss();
    }
    try {
      process.getOutputStream().close();
      if (stays) {
        awaitExitHandlers();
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

  /** Passes on what they print. */
  private void awaitExitHandlers() throws InterruptedException {
    Thread listener = Daemons.start("jlit-python", this::receiveToTheEnd);
    listener.join(TimeUnit.SECONDS.toMillis(ATEXIT_SECONDS));
    if (listener.isAlive()) {
      say(
          Message.warning(
              "the configs' atexit handlers were ended after " + ATEXIT_SECONDS + " seconds"));
    }
  }

  private void receiveToTheEnd() {
    boolean isOpen = true;
    while (isOpen) {
      isOpen = receiveUnlessEnded() != null;
    }
  }

  private void closeScripts() {
    if (scripts != null) {
      scripts.close();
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
}
