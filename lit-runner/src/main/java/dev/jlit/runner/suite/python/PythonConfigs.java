package dev.jlit.runner.suite.python;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.suite.config.Config;
import dev.jlit.runner.suite.config.ConfigFiles;
import dev.jlit.runner.suite.config.FolderSettings;
import dev.jlit.runner.suite.config.ListedTest;
import dev.jlit.runner.suite.config.Suite;
import dev.jlit.runner.suite.config.TestFormat;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.support.Message;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Loads all the Python configs of one discovery, which share one {@code lit_config}. */
public final class PythonConfigs implements AutoCloseable {
  private final ConfigFiles files;
  private final PythonBridge bridge;
  private final ReplyReader reader;

  /** Starts Python, which {@code firstConfig} needs. */
  public PythonConfigs(
      Path firstConfig, RunOptions options, Consumer<Message> messages, ProcessScope scope) {
    bridge = new PythonBridge(firstConfig, options, messages, scope);
    files = new ConfigFiles(options.configPrefix());
    reader = new ReplyReader(bridge, options);
  }

  /**
   * Has Python start meanwhile, if the path lies in a suite that needs it. No config is evaluated.
   *
   * @return whether it does
   */
  public static boolean startAheadFor(
      Path path, Path folder, Map<String, String> environment, ProcessScope scope) {
    ConfigFiles files = new ConfigFiles("lit");
    for (Path at = folder.resolve(path);
        at != null && files.toml(at) == null;
        at = at.getParent()) {
      Path config = files.python(at);
      if (config != null) {
        Interpreter.startAhead(config, folder, environment, scope);
        return true;
      }
    }
    return false;
  }

  public FolderSettings.Root loadSuite(Path file) {
    JsonObject request = Json.request("suite");
    request.addProperty("file", file.toString());
    JsonObject reply = bridge.ask(file, request);
    return new FolderSettings.Root(
        reply.get("name").getAsString(),
        Path.of(reply.get("sourceRoot").getAsString()),
        Path.of(reply.get("execRoot").getAsString()),
        new Settings(file, reply));
  }

  /**
   * What a config's source says about how its outcome can vary.
   *
   * @param params the params that it reads, with their defaults
   * @param decisions the other places where it may turn out differently, as {@code file:line: what}
   * @param lookups the places where it only searches for programs or describes the host
   */
  public record Review(Map<String, String> params, List<String> decisions, List<String> lookups) {}

  /** Reads a config without running it. */
  public Review review(Path file) {
    JsonObject request = Json.request("review");
    request.addProperty("file", file.toString());
    JsonObject reply = bridge.ask(file, request);
    return new Review(
        Json.map(reply, "params"), Json.list(reply, "decisions"), Json.list(reply, "lookups"));
  }

  /** Ends the loading, and says whether Python has code to run later, for which it then waits. */
  public boolean stayIfNeeded() {
    return bridge.stayIfNeeded();
  }

  /** Runs the configs' atexit handlers, and ends Python. */
  @Override
  public void close() {
    bridge.close();
  }

  /** A config object that lives in Python. */
  private final class Settings implements FolderSettings {
    private final Path file;
    private final int index;
    private final TestFiles selection;
    private @Nullable JsonObject latest;

    Settings(Path file, JsonObject reply) {
      this.file = file;
      index = reply.get("index").getAsInt();
      TestFormat format = reader.format(file, index, reply, List.of());
      List<String> suffixes = Json.list(reply, "suffixes");
      selection =
          new TestFiles(
              format,
              suffixes,
              Json.list(reply, "excludes"),
              reply.get("standalone").getAsBoolean());
    }

    @Override
    public TestFiles testFiles() {
      return selection;
    }

    @Override
    public FolderSettings enter(Path folder) {
      Path local = files.localPython(folder);
      if (local == null) {
        Path toml = files.localToml(folder);
        if (toml != null) {
          throw new JlitException(
              toml
                  + ": a TOML local config cannot extend a Python config; write it as "
                  + files.prefix()
                  + ".local.cfg, or convert the suite with 'jlit migrate'");
        }
        return this;
      }
      JsonObject request = Json.request("local");
      request.addProperty("parent", index);
      request.addProperty("file", local.toString());
      return new Settings(local, bridge.ask(local, request));
    }

    @Override
    public Config config() {
      latest = null;
      return reader.config(file, index, settings());
    }

    @Override
    public List<@Nullable String> parallelismGroups(Suite suite, List<ListedTest> tests) {
      if (!settings().get("groupVaries").getAsBoolean()) {
        return Collections.nCopies(tests.size(), Json.string(settings().get("group")));
      }
      JsonObject request = Json.request("groups");
      request.addProperty("index", index);
      JsonArray listed = new JsonArray();
      for (ListedTest test : tests) {
        listed.add(Json.of(test));
      }
      request.add("tests", listed);
      JsonArray answers = bridge.ask(file, request).getAsJsonArray("groups");
      List<@Nullable String> groups = new ArrayList<>();
      for (JsonElement answer : answers) {
        groups.add(Json.string(answer));
      }
      return groups;
    }

    @Override
    public Map<String, Integer> parallelismLimits() {
      Map<String, Integer> limits = new HashMap<>();
      for (Map.Entry<String, JsonElement> limit :
          settings().getAsJsonObject("groupLimits").entrySet()) {
        limits.put(limit.getKey(), limit.getValue().getAsInt());
      }
      return limits;
    }

    private JsonObject settings() {
      if (latest == null) {
        JsonObject request = Json.request("settings");
        request.addProperty("index", index);
        latest = bridge.ask(file, request);
      }
      return latest;
    }
  }
}
