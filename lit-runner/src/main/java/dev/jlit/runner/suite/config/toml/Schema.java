package dev.jlit.runner.suite.config.toml;

import dev.jlit.runner.util.PythonRegex;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.PatternSyntaxException;

/**
 * The keys of {@code lit.toml} and their types. A file is checked whole before any of it is used.
 */
final class Schema {
  private static final List<String> STRINGS = List.of("name", "exec_root");
  private static final List<String> LISTS =
      List.of("suffixes", "excludes", "pass_environment", "path", "requires");
  private static final List<String> COUNTS =
      List.of(
          "timeout", "retries", "max_parallel", "commands_per_gpu", "recursive_expansion_limit");
  private static final List<String> FLAGS =
      List.of("pipefail", "external_shell", "parallel_runs", "cold_start", "strict");
  private static final List<String> TABLES =
      List.of("environment", "params", "matrix", "tools", "features", "substitutions");
  private static final List<String> SUITE_ONLY = List.of("name", "exec_root", "matrix");
  private static final List<String> TOOL_KEYS =
      List.of(
          "optional",
          "bare",
          "names",
          "beside",
          "version_args",
          "version_pattern",
          "main",
          "class_path",
          "jvm_options");
  private static final List<String> FEATURE_KEYS = List.of("probe", "matches", "requires");

  private final List<String> settings = new ArrayList<>(List.of("unsupported"));

  private Schema() {
    for (List<String> keys : List.of(STRINGS, LISTS, COUNTS, FLAGS)) {
      settings.addAll(keys);
    }
  }

  static void check(Section file, boolean local) {
    new Schema().checkFile(file, local);
  }

  private void checkFile(Section file, boolean local) {
    List<String> known = new ArrayList<>(settings);
    known.addAll(TABLES);
    file.allowOnly(known, "");
    for (String key : file.keys()) {
      if (local && SUITE_ONLY.contains(key)) {
        throw file.error(key, "'" + key + "' belongs in the suite's config, not in a local one");
      }
      if (TABLES.contains(key)) {
        checkTable(key, file.section(key));
      } else {
        checkSetting(file, key);
      }
    }
  }

  private static void checkSetting(Section file, String key) {
    if (STRINGS.contains(key) && file.string(key).isBlank()) {
      throw file.error(key, "'" + key + "' cannot be empty");
    } else if (FLAGS.contains(key)) {
      file.flag(key);
    } else if (COUNTS.contains(key)
        && file.count(key) == 0
        && List.of("max_parallel", "commands_per_gpu").contains(key)) {
      throw file.wrongType(key, "1 or more");
    } else if (LISTS.contains(key)
        || (key.equals("unsupported") && !(file.value(key) instanceof Boolean))) {
      for (String item : file.strings(key)) {
        checkItem(file, key, item);
      }
    }
  }

  /** Refuses the items that could never match, and so would hide tests or fail to. */
  private static void checkItem(Section file, String key, String item) {
    String wanted =
        switch (key) {
          case "suffixes" -> holdsAny(item, "*?/, ") ? "plain endings such as \".cu\"" : "";
          case "excludes" -> holdsAny(item, "*?/") ? "plain names of files and folders" : "";
          case "requires", "unsupported" -> isName(item) ? "" : "single features, not expressions";
          default -> "";
        };
    if (!wanted.isEmpty()) {
      throw file.error(key, "'" + key + "' lists " + wanted + ", so '" + item + "' cannot match");
    }
  }

  private void checkTable(String title, Section table) {
    for (String key : table.keys()) {
      refuseStraySetting(table, key);
      if (!title.equals("substitutions") && !isName(key)) {
        throw table.error(key, "'" + key + "' is no name: use letters, digits and - + = . _");
      }
      switch (title) {
        case "tools" -> checkTool(key, table.section(key));
        case "features" -> checkFeature(table, key);
        case "environment" -> checkVariable(table, key);
        case "matrix" -> {
          if (table.strings(key).isEmpty()) {
            throw table.error(key, "'" + key + "' needs at least one value");
          }
        }
        default -> {
          if (key.isEmpty()) {
            throw table.error(key, "the text to replace cannot be empty");
          }
          table.string(key);
        }
      }
    }
  }

  /** In TOML, a setting written below a table's heading silently joins that table. */
  private void refuseStraySetting(Section table, String key) {
    if (settings.contains(key)) {
      throw table.error(
          key, "'" + key + "' is a setting of the suite; move it above the first [table]");
    }
  }

  private void checkTool(String name, Section tool) {
    for (String key : tool.keys()) {
      if (!key.equals("path")) {
        refuseStraySetting(tool, key);
      }
    }
    tool.allowOnly(TOOL_KEYS, " in [tools." + name + "]");
    for (String key : tool.keys()) {
      switch (key) {
        case "optional", "bare" -> tool.flag(key);
        case "beside", "main" -> tool.string(key);
        case "version_pattern" -> checkPattern(tool, key);
        default -> tool.strings(key);
      }
    }
    for (String key :
        tool.has("main") ? List.of("names", "beside") : List.of("class_path", "jvm_options")) {
      if (tool.has(key)) {
        String fault = tool.has("main") ? "' does not go with 'main'" : "' needs a 'main' class";
        throw tool.error(key, "'" + key + fault);
      }
    }
  }

  private static void checkFeature(Section features, String name) {
    if (features.value(name) instanceof Boolean) {
      return;
    }
    if (!(features.value(name) instanceof Section feature)
        || !(feature.has("probe") || feature.has("requires"))) {
      if (features.value(name) instanceof Section feature) {
        feature.allowOnly(FEATURE_KEYS, " in the feature " + name);
      }
      throw features.wrongType(name, "true, false, or a table such as { probe = \"command\" }");
    }
    feature.allowOnly(FEATURE_KEYS, " in the feature " + name);
    feature.strings("requires");
    if (feature.has("probe") || feature.has("matches")) {
      checkProbe(feature);
    }
  }

  private static void checkProbe(Section feature) {
    if (!feature.has("probe")) {
      throw feature.error("matches", "'matches' needs a 'probe' whose output it can match");
    }
    if (feature.has("matches")) {
      checkPattern(feature, "matches");
    }
    Object probe = feature.value("probe");
    if (probe instanceof String command ? command.isBlank() : feature.strings("probe").isEmpty()) {
      throw feature.error("probe", "'probe' cannot be empty");
    }
    if (probe instanceof String command && holdsAny(command, "'\"|&;<>$`")) {
      throw feature.error(
          "probe", "no shell reads a probe; list its words, as in [\"sh\", \"-c\", \"a | b\"]");
    }
  }

  private static void checkVariable(Section environment, String name) {
    if (name.equals("PATH")) {
      throw environment.error(name, "add folders to PATH with the setting 'path'");
    }
    Object value = environment.value(name);
    if (name.contains("=") || !(value instanceof String || Boolean.FALSE.equals(value))) {
      throw environment.wrongType(
          name, "a variable with a string in quotes, or false to remove it");
    }
  }

  private static void checkPattern(Section section, String key) {
    try {
      PythonRegex.compile(section.string(key));
    } catch (PatternSyntaxException e) {
      throw section.error(key, "'" + key + "' is not a regular expression: " + e.getDescription());
    }
  }

  private static boolean holdsAny(String text, String characters) {
    for (int i = 0; i < characters.length(); i++) {
      if (text.indexOf(characters.charAt(i)) >= 0) {
        return true;
      }
    }
    return false;
  }

  /** Whether a test could write this as a feature. */
  private static boolean isName(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c >= 128 || (!Character.isLetterOrDigit(c) && "-+=._".indexOf(c) < 0)) {
        return false;
      }
    }
    return !text.isEmpty();
  }
}
