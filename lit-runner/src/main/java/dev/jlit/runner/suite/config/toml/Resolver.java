package dev.jlit.runner.suite.config.toml;

import dev.jlit.runner.os.gpu.Gpus;
import dev.jlit.runner.os.process.Probes;
import dev.jlit.runner.os.process.Programs;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.run.ToolChoice;
import dev.jlit.runner.suite.config.Config;
import dev.jlit.runner.suite.config.Defaults;
import dev.jlit.runner.suite.config.Substitution;
import dev.jlit.runner.suite.config.TestFormat;
import dev.jlit.runner.suite.config.Tool;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.support.Message;
import dev.jlit.runner.util.NearMiss;
import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Works out a folder's config from its files, the command line and the programs installed. */
final class Resolver {
  private final Layers layers;
  private final RunOptions options;
  private final Probes probes;
  private final Consumer<Message> messages;
  private final Params params;

  Resolver(Layers layers, RunOptions options, Probes probes, Consumer<Message> messages) {
    this.layers = layers;
    this.options = options;
    this.probes = probes;
    this.messages = messages;
    params = new Params(layers, layers.suite().folder(), options);
  }

  Config resolve(Config.Origin origin, TestFormat format) {
    warnOfMisspeltParams();
    Map<String, String> environment = inheritedEnvironment();
    ToolTable tools = new ToolTable(layers, params, options, environment);
    List<Substitution> builtIn = new ArrayList<>(params.substitutions());
    builtIn.addAll(tools.substitutions(environment));
    setVariables(environment, builtIn);
    List<Substitution> substitutions = writtenSubstitutions();
    substitutions.addAll(builtIn);

    Gpus gpus =
        new Gpus(probes, environment, layers.suite().folder(), layers.count("commands_per_gpu"));
    FeatureTable features =
        new FeatureTable(layers, tools.names(), Defaults.features(options), gpus);
    tools.startAskingVersions(probes, environment);
    features.startProbes(probes, substitutions, environment);
    List<Tool> found = tools.found(messages);
    features.settle(found, tools.unknownVersions());

    Integer timeout =
        options.timeoutSeconds() != null ? options.timeoutSeconds() : layers.count("timeout");
    Integer retries = layers.count("retries");
    return new Config(
        origin,
        format,
        Collections.unmodifiableMap(environment),
        features.present(),
        features.declared(),
        features.undecided(),
        /* limitToFeatures= */ Set.of(),
        List.copyOf(substitutions),
        layers.count("recursive_expansion_limit"),
        features.refusal(),
        layers.flag("pipefail", true),
        timeout == null ? 0 : timeout,
        retries != null ? retries : options.retries(),
        layers.flag("parallel_runs", false),
        layers.flag("cold_start", false),
        layers.flag("strict", true),
        options.perTestCoverage(),
        found,
        options.toolChoice() == ToolChoice.EXTERNAL ? ToolChoice.TOOLS : Set.of(),
        gpus,
        features.deviceNeeds(),
        matrix(),
        /* updater= */ null);
  }

  /** Only a warning, since other suites of the run may want the param. */
  private void warnOfMisspeltParams() {
    Set<String> known = Params.namesIn(layers);
    for (String given : options.params().keySet()) {
      String meant = known.contains(given) ? null : NearMiss.closest(given, known);
      if (meant != null) {
        messages.accept(
            Message.warning(
                "-D"
                    + given
                    + " means nothing to the suite in "
                    + layers.suite().folder()
                    + "; did you mean -D"
                    + meant
                    + "?"));
      }
    }
  }

  private Map<String, String> inheritedEnvironment() {
    Map<String, String> environment = Defaults.environment(options);
    List<String> path = new ArrayList<>(List.of(Programs.pathVariable(options.environment())));
    for (Section file : layers.files()) {
      for (String passed : file.strings("pass_environment")) {
        pass(passed, environment);
      }
      List<String> folders = new ArrayList<>();
      for (String folder : file.strings("path")) {
        folders.add(file.folder().resolve(params.expand(folder)).normalize().toString());
      }
      path.addAll(0, folders);
    }
    path.addAll(0, Defaults.extraPath(options));
    environment.put("PATH", String.join(File.pathSeparator, path));
    return environment;
  }

  private void pass(String name, Map<String, String> environment) {
    String stem = name.endsWith("*") ? name.substring(0, name.length() - 1) : null;
    for (Map.Entry<String, String> variable : options.environment().entrySet()) {
      if (stem == null ? variable.getKey().equals(name) : variable.getKey().startsWith(stem)) {
        environment.put(variable.getKey(), variable.getValue());
      }
    }
  }

  private void setVariables(Map<String, String> environment, List<Substitution> substitutions) {
    for (Map.Entry<String, Section> variable : layers.table("environment").entrySet()) {
      environment.remove(variable.getKey());
      if (variable.getValue().value(variable.getKey()) instanceof String value) {
        try {
          environment.put(variable.getKey(), Params.expand(value, substitutions));
        } catch (JlitException optionalToolIsMissing) {
          // The variable stays unset, and the tests that do not need the tool still run.
        }
      }
    }
  }

  /** A local file's come first, so that they can override the suite's, or build on them. */
  private List<Substitution> writtenSubstitutions() {
    List<Substitution> all = new ArrayList<>();
    for (int i = layers.files().size() - 1; i >= 0; i--) {
      Section table = layers.files().get(i).section("substitutions");
      for (String key : table.keys()) {
        all.add(Substitution.literal(key, table.string(key)));
      }
    }
    return all;
  }

  private Map<String, List<String>> matrix() {
    Map<String, List<String>> matrix = new LinkedHashMap<>();
    Section table = layers.suite().section("matrix");
    for (String param : table.keys()) {
      matrix.put(param, table.strings(param));
    }
    return Collections.unmodifiableMap(matrix);
  }
}
