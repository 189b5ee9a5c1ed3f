package dev.jlit.runner.suite.config.toml;

import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.suite.config.Substitution;
import dev.jlit.runner.util.OneWord;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Fills in {@code %{param}} and {@code %{suite-root}}. */
final class Params {
  private final Map<String, String> defaults = new TreeMap<>();
  private final List<Substitution> substitutions = new ArrayList<>();

  Params(Layers layers, Path suiteRoot, RunOptions options) {

    for (Map.Entry<String, Section> axis : layers.table("matrix").entrySet()) {
      defaults.put(axis.getKey(), axis.getValue().strings(axis.getKey()).get(0));
    }
    for (Map.Entry<String, Section> param : layers.table("params").entrySet()) {
      defaults.put(param.getKey(), param.getValue().string(param.getKey()));
    }
    for (Map.Entry<String, String> param : defaults.entrySet()) {
      String value = options.params().getOrDefault(param.getKey(), param.getValue());
      substitutions.add(Substitution.literal("%{" + param.getKey() + "}", value));
    }
    substitutions.add(Substitution.literal("%{suite-root}", OneWord.protect(suiteRoot.toString())));
  }

  /** The params that these files read. */
  static Set<String> namesIn(Layers layers) {
    Set<String> names = new HashSet<>();
    for (String title : List.of("params", "tools", "matrix")) {
      names.addAll(layers.table(title).keySet());
    }
    return names;
  }

  /** The value in {@code [params]}, or else the first in {@code [matrix]}. */
  @Nullable String defaultOf(String name) {
    return defaults.get(name);
  }

  List<Substitution> substitutions() {
    return substitutions;
  }

  String expand(String text) {
    return expand(text, substitutions);
  }

  /** Substitutes in text that no shell will split. */
  static String expand(String text, List<Substitution> substitutions) {
    String result = text;
    for (Substitution substitution : substitutions) {
      result = substitution.apply(result);
    }
    return OneWord.reveal(result);
  }
}
