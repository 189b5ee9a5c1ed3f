package dev.jlit.runner.suite.python;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.jlit.runner.os.gpu.DeviceNeeds;
import dev.jlit.runner.os.gpu.Gpus;
import dev.jlit.runner.os.process.Probes;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.suite.config.Config;
import dev.jlit.runner.suite.config.Defaults;
import dev.jlit.runner.suite.config.Refusal;
import dev.jlit.runner.suite.config.ScriptSettings;
import dev.jlit.runner.suite.config.Substitution;
import dev.jlit.runner.suite.config.TestFormat;
import dev.jlit.runner.suite.config.Tool;
import dev.jlit.runner.suite.config.UndecidedFeatures;
import dev.jlit.runner.suite.format.RefusedFormat;
import dev.jlit.runner.suite.format.ShellFormat;
import dev.jlit.runner.suite.format.gtest.GoogleTestFormat;
import dev.jlit.runner.suite.format.gtest.GoogleTestSettings;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.support.Message;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns Python's description of a config into our values. */
final class ReplyReader {
  private final RunOptions options;
  private final Probes probes = new Probes(new ProcessScope());
  private final PythonBridge bridge;
  private final Set<String> said = new HashSet<>();

  /** One for each set of arguments, since a format must run the tests that it has listed. */
  private final Map<String, GoogleTestFormat> googleTests = new HashMap<>();

  /** Local configs repeat their suite's substitutions, which are thus compiled only once. */
  private final Map<List<String>, Substitution> substitutions = new HashMap<>();

  ReplyReader(PythonBridge bridge, RunOptions options) {
    this.options = options;
    this.bridge = bridge;
  }

  Config config(Path file, int index, JsonObject reply) {
    List<Tool> tools = new ArrayList<>();
    for (Map.Entry<String, String> tool : Json.map(reply, "tools").entrySet()) {
      tools.add(new Tool(tool.getKey(), tool.getValue(), ""));
    }
    TestFormat format = format(file, index, reply, tools);
    Set<String> features = Set.copyOf(Json.list(reply, "features"));
    Map<String, String> environment =
        Collections.unmodifiableMap(Defaults.withDevices(Json.map(reply, "environment"), options));
    Integer commandsPerGpu = Json.integer(reply.get("commandsPerGpu"));
    if (commandsPerGpu != null && commandsPerGpu < 1) {
      throw new JlitException(file + ": config.commands_per_gpu must be 1 or more");
    }
    return new Config(
        Config.Origin.PYTHON,
        format != null ? format : new RefusedFormat(file + " sets no config.test_format"),
        environment,
        features,
        features,
        UndecidedFeatures.NONE,
        Set.copyOf(Json.list(reply, "limitToFeatures")),
        substitutions(reply, tools),
        Json.integer(reply.get("recursiveExpansionLimit")),
        reply.get("unsupported").getAsBoolean() ? Refusal.unsupported("Test is unsupported") : null,
        reply.get("pipefail").getAsBoolean(),
        timeout(reply.get("timeout").getAsInt()),
        Json.integer(reply.get("retries")),
        /* parallelRuns= */ false,
        reply.get("coldStart").getAsBoolean(),
        /* strict= */ false,
        reply.get("perTestCoverage").getAsBoolean(),
        List.copyOf(tools),
        Set.copyOf(Json.list(reply, "externalTools")),
        new Gpus(probes, environment, options.folder(), commandsPerGpu),
        DeviceNeeds.NONE,
        Map.of(),
        reply.get("updates").getAsBoolean() ? new PythonUpdater(bridge, index, options) : null);
  }

  @Nullable TestFormat format(Path file, int index, JsonObject reply, List<Tool> tools) {
    JsonObject format = reply.getAsJsonObject("format");
    return switch (format.get("kind").getAsString()) {
      case "none" -> null;
      case "shell" -> new ShellFormat(script(format, tools));
      case "python" -> {
        if (Boolean.TRUE.equals(options.strict())) {
          String name = format.get("name").getAsString();
          sayOnce(Message.warning("--strict does not apply to the Python format " + name));
        }
        yield new PythonFormat(
            bridge, file, index, format.has("external") ? script(format, tools) : null, tools);
      }
      case "gtest" ->
          googleTests.computeIfAbsent(
              format.toString(), first -> new GoogleTestFormat(googleTestSettings(format)));
      default -> new RefusedFormat(format.get("reason").getAsString());
    };
  }

  private GoogleTestSettings googleTestSettings(JsonObject format) {
    return new GoogleTestSettings(
        Json.list(format, "subFolders"),
        Json.list(format, "suffixes"),
        Json.list(format, "prefixes"),
        Json.list(format, "runUnder"),
        format.get("python").getAsString(),
        format.get("sharded").getAsBoolean(),
        options.folder());
  }

  private ScriptSettings script(JsonObject format, List<Tool> tools) {
    return new ScriptSettings(
        format.get("external").getAsBoolean(),
        substitutions(format, tools),
        Json.list(format, "preamble"));
  }

  private List<Substitution> substitutions(JsonObject owner, List<Tool> tools) {
    Replacements replacements = new Replacements(tools);
    List<Substitution> result = new ArrayList<>();
    for (JsonElement element : owner.getAsJsonArray("substitutions")) {
      JsonArray pair = element.getAsJsonArray();
      String pattern = pair.get(0).getAsString();
      String replacement = replacements.adapt(pair.get(1).getAsString());
      Substitution fresh = Substitution.regex(pattern, replacement);
      Substitution known = substitutions.putIfAbsent(List.of(pattern, replacement), fresh);
      result.add(known == null ? fresh : known);
    }
    return List.copyOf(result);
  }

  private int timeout(int configured) {
    Integer forced = options.timeoutSeconds();
    if (forced == null) {
      return configured;
    }
    if (forced != configured) {
      sayOnce(
          Message.note(
              "--timeout="
                  + forced
                  + " overrides the config's limit of "
                  + configured
                  + " seconds"));
    }
    return forced;
  }

  private void sayOnce(Message message) {
    if (said.add(message.text())) {
      bridge.say(message);
    }
  }
}
