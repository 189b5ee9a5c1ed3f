package dev.jlit.runner.config.toml;

import dev.jlit.runner.config.ConfigOptions;
import dev.jlit.runner.config.Substitution;
import dev.jlit.runner.support.OneWord;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Fills in {@code %{param}} and {@code %{suite-root}}. */
final class Params {
  private final List<Substitution> substitutions = new ArrayList<>();

  Params(Layers layers, Path suiteRoot, ConfigOptions options) {
    Map<String, String> values = new TreeMap<>();
    for (Map.Entry<String, Section> axis : layers.table("matrix").entrySet()) {
      values.put(axis.getKey(), axis.getValue().strings(axis.getKey()).get(0));
    }
    for (Map.Entry<String, Section> param : layers.table("params").entrySet()) {
      values.put(param.getKey(), param.getValue().string(param.getKey()));
    }
    for (Map.Entry<String, String> param : values.entrySet()) {
      String value = options.params().getOrDefault(param.getKey(), param.getValue());
      substitutions.add(Substitution.literal("%{" + param.getKey() + "}", value));
    }
    substitutions.add(Substitution.literal("%{suite-root}", OneWord.protect(suiteRoot.toString())));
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
