package dev.jlit.runner.rewrite.setup;

import dev.jlit.runner.rewrite.setup.EvaluatedConfigs.Outcome;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.suite.config.Config;
import dev.jlit.runner.suite.config.Defaults;
import dev.jlit.runner.suite.config.FolderSettings.Root;
import dev.jlit.runner.suite.config.ScriptSettings;
import dev.jlit.runner.suite.config.Substitution;
import dev.jlit.runner.suite.config.Substitution.Literal;
import dev.jlit.runner.suite.config.toml.TomlConfigs;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The TOML for one Python config: the settings in which it differs from its parent. */
final class TomlDraft {
  private final Root root;
  private final Outcome outcome;
  private final @Nullable Outcome parent;
  private final RunOptions options;
  private final ToolTables tools;
  private final List<String> settings = new ArrayList<>();
  private final List<String> variables = new ArrayList<>();
  private final List<String> features = new ArrayList<>();
  private final List<String> substitutions = new ArrayList<>();
  private final List<String> problems = new ArrayList<>();

  TomlDraft(Root root, Outcome outcome, RunOptions options) {
    this.root = root;
    this.outcome = outcome;
    this.options = options;
    parent = outcome.parent();
    addSettings();
    addEnvironment();
    addFeatures();
    List<Substitution> inherited = parent == null ? List.of() : substitutionsOf(parent.config());
    tools = new ToolTables(outcome.config(), inherited, substitutionsOf(outcome.config()));
    for (Literal added : PlainSubstitutions.added(inherited, tools.rest(), this::problem)) {
      substitutions.add(TomlText.string(added.pattern()) + " = " + expandable(added.replacement()));
    }
    noteWhatTomlLacks();
  }

  /** The file, with a {@code [params]} table of these defaults. */
  String text(Map<String, String> params) {
    List<String> defaults = new ArrayList<>();
    params.forEach(
        (name, value) -> defaults.add(TomlText.key(name) + " = " + TomlText.string(value)));
    String text =
        String.join("\n", settings)
            + "\n"
            + table("params", defaults)
            + table("environment", variables)
            + tools.text(root.sourceRoot(), this::expandable)
            + table("features", features)
            + table("substitutions", substitutions);
    return text.stripLeading();
  }

  /** Whether the text is in a place where {@code lit.toml} does not fill in params. */
  boolean hasFixedUseOf(String text) {
    return settings.stream()
            .anyMatch(line -> line.contains(text) && !line.matches("(path|exec_root) = .*"))
        || features.stream().anyMatch(line -> line.contains(text))
        || outcome.config().substitutions().stream().anyMatch(s -> s.pattern().contains(text));
  }

  /** What has no equivalent, each as {@code file: what}. */
  List<String> problems() {
    return problems;
  }

  private void addSettings() {
    if (parent == null) {
      settings.add("name = " + TomlText.string(root.name()));
      if (!root.execRoot().equals(root.sourceRoot())) {
        settings.add("exec_root = " + TomlText.string(relative(root.execRoot().toString())));
      }
    }
    setting("suffixes", null, o -> o.selection().suffixes());
    setting("excludes", List.of("Inputs"), o -> o.selection().excludes());
    setting("timeout", 0, o -> o.config().timeoutSeconds());
    setting("retries", null, o -> o.config().retries());
    setting("max_parallel", null, Outcome::maxParallel);
    setting("recursive_expansion_limit", null, o -> o.config().recursiveExpansionLimit());
    setting("pipefail", true, o -> o.config().pipefail());
    setting("external_shell", false, o -> o.config().externalShell());
    setting("cold_start", false, o -> o.config().coldStart());
    setting("unsupported", false, o -> o.config().unsupported() != null);
    if (parent == null) {
      settings.add(
          "strict = false  # keeps lit's verdicts; without it, a lint error fails its test");
    }
  }

  private void setting(
      String key, @Nullable Object standard, Function<Outcome, @Nullable Object> getter) {
    Object value = getter.apply(outcome);
    if (Objects.equals(value, parent == null ? standard : getter.apply(parent))) {
      return;
    }
    if (value == null || (key.equals("unsupported") && value.equals(false))) {
      problem("a local config cannot undo '" + key + "'");
    } else if (value instanceof List<?> items) {
      settings.add(key + " = " + TomlText.list(items.stream().map(String::valueOf).toList()));
    } else {
      settings.add(key + " = " + value);
    }
  }

  private void addEnvironment() {
    Map<String, String> before =
        parent == null ? Defaults.environment(options) : parent.config().environment();
    Map<String, String> after = outcome.config().environment();
    Set<String> names = new TreeSet<>(before.keySet());
    names.addAll(after.keySet());
    List<String> passed = new ArrayList<>();
    for (String name : names) {
      String value = after.get(name);
      if (Objects.equals(value, before.get(name))) {
        continue;
      }
      if (name.equals("PATH")) {
        addPath(before.getOrDefault(name, ""), value == null ? "" : value);
      } else if (value != null
          && value.equals(options.environment().get(name))
          && readsEnvironment()) {
        // The value is the user's own and may be a secret, so only its name is written.
        passed.add(name);
      } else {
        variables.add(TomlText.key(name) + " = " + (value == null ? "false" : expandable(value)));
      }
    }
    if (!passed.isEmpty()) {
      settings.add("pass_environment = " + TomlText.list(passed));
    }
  }

  private boolean readsEnvironment() {
    return !outcome.review().decisions().isEmpty();
  }

  private void addPath(String before, String after) {
    List<String> old = List.of(before.split(File.pathSeparator, -1));
    List<String> folders =
        Stream.of(after.split(File.pathSeparator, -1))
            .filter(folder -> !old.contains(folder))
            .map(folder -> relative(folder))
            .toList();
    if (!folders.isEmpty()) {
      settings.add("path = " + TomlText.list(folders));
    }
    if (!after.endsWith(File.pathSeparator + before)) {
      problem("PATH is changed other than by putting folders in front");
    }
  }

  private void addFeatures() {
    Set<String> before = parent == null ? Set.of() : parent.config().features();
    Set<String> after = outcome.config().features();
    Set<String> names = new TreeSet<>(before);
    names.addAll(after);
    for (String name : names) {
      if (before.contains(name) != after.contains(name) && !isThisSystem(name)) {
        features.add(TomlText.key(name) + " = " + after.contains(name));
      }
    }
  }

  /** lit.toml defines it wherever it holds. */
  private boolean isThisSystem(String feature) {
    return parent == null && feature.equals(TomlConfigs.systemFeature());
  }

  private void noteWhatTomlLacks() {
    Config config = outcome.config();
    ScriptSettings shell = config.script();
    if (shell == null) {
      problem("the test format is not ShTest");
    } else if (!shell.preamble().isEmpty()) {
      problem("preamble_commands is set");
    }
    if (outcome.selection().standalone()) {
      problem("standalone_tests is set");
    }
    if (!config.limitToFeatures().isEmpty()) {
      problem("limit_to_features is set");
    }
    if (config.perTestCoverage()) {
      problem("per_test_coverage is set; use --per-test-coverage");
    }
    if (!config.externalTools().isEmpty()) {
      problem("the suite brings its own FileCheck or kin; use --external-tools");
    }
  }

  private static List<Substitution> substitutionsOf(Config config) {
    List<Substitution> all = new ArrayList<>();
    ScriptSettings shell = config.script();
    if (shell != null) {
      all.addAll(shell.extraSubstitutions());
    }
    all.addAll(config.substitutions());
    return all;
  }

  /** Quotes a value, and keeps it right when the suite is moved. */
  private String expandable(String value) {
    return TomlText.string(value.replace(root.sourceRoot().toString(), "%{suite-root}"));
  }

  /** A folder in or next to the suite as a path from this config; any other as it is. */
  private String relative(String folder) {
    File file = new File(folder);
    boolean near =
        file.isAbsolute() && file.toPath().startsWith(root.sourceRoot().resolveSibling(""));
    String path =
        near ? outcome.file().resolveSibling("").relativize(file.toPath()).toString() : folder;
    return path.isEmpty() ? "." : path.replace(File.separatorChar, '/');
  }

  private void problem(String what) {
    problems.add(outcome.file() + ": " + what);
  }

  private static String table(String title, List<String> lines) {
    return lines.isEmpty() ? "" : "\n[" + title + "]\n" + String.join("\n", lines) + "\n";
  }
}
