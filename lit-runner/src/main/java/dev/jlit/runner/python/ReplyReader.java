package dev.jlit.runner.python;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.jlit.runner.config.Config;
import dev.jlit.runner.config.Defaults;
import dev.jlit.runner.config.ScriptSettings;
import dev.jlit.runner.config.Substitution;
import dev.jlit.runner.config.TestFormat;
import dev.jlit.runner.config.Tool;
import dev.jlit.runner.format.RefusedFormat;
import dev.jlit.runner.format.ShellFormat;
import dev.jlit.runner.format.gtest.GoogleTestFormat;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.support.Message;
import dev.jlit.runner.util.OneWord;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns Python's description of a config into our values. */
final class ReplyReader {
  private final RunOptions options;
  private final Consumer<Message> messages;
  private final Set<String> said = new HashSet<>();

  /** Local configs repeat their suite's substitutions, which are thus compiled only once. */
  private final Map<List<String>, Substitution> substitutions = new HashMap<>();

  ReplyReader(RunOptions options, Consumer<Message> messages) {
    this.options = options;
    this.messages = messages;
  }

  Config config(Path file, JsonObject reply) {
    List<Tool> tools = new ArrayList<>();
    for (Map.Entry<String, String> tool : Json.map(reply, "tools").entrySet()) {
      tools.add(new Tool(tool.getKey(), tool.getValue(), ""));
    }
    List<String> updaters = Json.list(reply, "testUpdaters");
    if (options.updateTests() && !updaters.isEmpty()) {
      String names = String.join(", ", updaters);
      sayOnce(
          Message.warning(
              "jlit updates tests by itself, and will not call the config's test_updaters: "
                  + names));
    }
    TestFormat format = format(reply, tools);
    Set<String> features = Set.copyOf(Json.list(reply, "features"));
    return new Config(
        Config.Origin.PYTHON,
        format != null ? format : new RefusedFormat(file + " sets no config.test_format"),
        Collections.unmodifiableMap(Defaults.withDevices(Json.map(reply, "environment"), options)),
        features,
        features,
        Set.copyOf(Json.list(reply, "limitToFeatures")),
        substitutions(reply, tools),
        Json.integer(reply.get("recursiveExpansionLimit")),
        reply.get("unsupported").getAsBoolean() ? "Test is unsupported" : null,
        reply.get("pipefail").getAsBoolean(),
        timeout(reply.get("timeout").getAsInt()),
        Json.integer(reply.get("retries")),
        /* parallelRuns= */ false,
        reply.get("coldStart").getAsBoolean(),
        /* strict= */ false,
        reply.get("perTestCoverage").getAsBoolean(),
        List.copyOf(tools),
        Set.copyOf(Json.list(reply, "externalTools")),
        Map.of());
  }

  @Nullable TestFormat format(JsonObject reply, List<Tool> tools) {
    JsonObject format = reply.getAsJsonObject("format");
    return switch (format.get("kind").getAsString()) {
      case "none" -> null;
      case "shell" ->
          new ShellFormat(
              new ScriptSettings(
                  format.get("external").getAsBoolean(),
                  substitutions(format, tools),
                  Json.list(format, "preamble")));
      case "gtest" ->
          new GoogleTestFormat(
              Json.list(format, "subFolders"),
              Json.list(format, "suffixes"),
              Json.list(format, "prefixes"),
              Json.list(format, "runUnder"),
              format.get("sharded").getAsBoolean(),
              options.folder());
      default ->
          new RefusedFormat(
              "the test format "
                  + format.get("name").getAsString()
                  + " is Python code, which jlit cannot run; it runs unchanged ShTest and GoogleTest");
    };
  }

  private List<Substitution> substitutions(JsonObject owner, List<Tool> tools) {
    List<String> fragilePaths = new ArrayList<>();
    for (Tool tool : tools) {
      if (OneWord.isProtected(OneWord.protect(tool.path())) && new File(tool.path()).isFile()) {
        fragilePaths.add(tool.path());
      }
    }
    List<Substitution> result = new ArrayList<>();
    for (JsonElement element : owner.getAsJsonArray("substitutions")) {
      JsonArray pair = element.getAsJsonArray();
      String pattern = pair.get(0).getAsString();
      String replacement = pair.get(1).getAsString();
      for (String path : fragilePaths) {
        replacement = replacement.replace(path, OneWord.protect(path));
      }
      // Windows paths are full of backslashes, so there lit takes replacements as plain text.
      if (File.separatorChar == '\\') {
        replacement = replacement.replace("\\", "\\\\");
      }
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
      messages.accept(message);
    }
  }
}
