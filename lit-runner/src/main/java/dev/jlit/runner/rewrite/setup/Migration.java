package dev.jlit.runner.rewrite.setup;

import dev.jlit.runner.rewrite.setup.EvaluatedConfigs.Outcome;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.suite.config.ConfigFiles;
import dev.jlit.runner.suite.config.toml.TomlConfigs;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.support.Message;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * {@code jlit migrate}: writes the TOML equivalent of a suite's Python configs.
 *
 * <p>It runs the configs and writes down their outcome. That is equivalent only if the outcome is
 * the same everywhere, so each place where the source could decide otherwise is a problem. A mere
 * search for tools gets a note.
 */
public final class Migration {
  /**
   * What was done.
   *
   * @param problems what did not carry over; if there are any, the files' names end in {@code .new}
   */
  public record Report(List<Path> written, List<String> problems) {}

  private final Path file;
  private final RunOptions options;
  private final List<String> problems = new ArrayList<>();

  private Migration(Path file, RunOptions options) {
    this.file = file;
    this.options = options;
  }

  /**
   * Converts the suite in a folder, or that of a config file.
   *
   * @throws JlitException if there is no Python config, it fails, or a file to write exists
   */
  public static Report migrate(Path path, RunOptions options, Consumer<Message> messages) {
    Path given = options.folder().resolve(path);
    Path folder;
    try {
      folder = (given.toFile().isFile() ? given.resolveSibling("") : given).toRealPath();
    } catch (IOException e) {
      throw new JlitException(path + ": no such file or folder", e);
    }
    Path file = new ConfigFiles(options.configPrefix()).python(folder);
    if (file == null) {
      throw new JlitException(folder + " has no " + options.configPrefix() + ".cfg.py to convert");
    }
    NewFiles.refuseIfPresent(folder.resolve(options.configPrefix() + ".toml"));
    return new Migration(file, options).run(messages);
  }

  private Report run(Consumer<Message> messages) {
    EvaluatedConfigs evaluation = EvaluatedConfigs.of(file, options, messages);
    if (!evaluation.root().sourceRoot().equals(file.getParent())) {
      throw new JlitException(
          file
              + ": its tests are in "
              + evaluation.root().sourceRoot()
              + ", but a lit.toml must lie with its tests; keep this config, which jlit runs as it is");
    }
    Map<String, String> params = new TreeMap<>();
    for (Outcome outcome : evaluation.outcomes()) {
      outcome.review().params().forEach((name, value) -> addParam(params, name, value));
      for (String lookup : outcome.review().lookups()) {
        messages.accept(Message.note(lookup + "; what it gives on this machine is written"));
      }
      for (String decision : outcome.review().decisions()) {
        problems.add(decision + "; only today's outcome on this machine is written");
      }
    }
    List<TomlDraft> drafts = drafts(evaluation);
    List<TomlDraft> withParams = params.isEmpty() ? drafts : draftsWithParams(drafts, params);
    if (withParams.isEmpty()) {
      problems.add(
          file
              + ": the params "
              + params.keySet()
              + " do more than fill in text; only their defaults are written");
      params.clear();
    }
    Map<Path, String> contents = new LinkedHashMap<>();
    for (int i = 0; i < drafts.size(); i++) {
      TomlDraft draft = (withParams.isEmpty() ? drafts : withParams).get(i);
      String name = options.configPrefix() + (i == 0 ? ".toml" : ".local.toml");
      Path target = evaluation.outcomes().get(i).file().resolveSibling(name);
      contents.put(target, draft.text(i == 0 ? params : Map.of()));
      problems.addAll(draft.problems());
      checkWellFormed(target, draft.text(i == 0 ? params : Map.of()), i > 0);
    }
    return new Report(
        NewFiles.write(problems.isEmpty() ? contents : asProposals(contents)), problems);
  }

  private void addParam(Map<String, String> params, String name, String value) {
    if (!params.computeIfAbsent(name, unused -> value).equals(value)) {
      problems.add(file + ": the param '" + name + "' has more than one default");
    }
  }

  private List<TomlDraft> drafts(EvaluatedConfigs evaluation) {
    return evaluation.outcomes().stream()
        .map(o -> new TomlDraft(evaluation.root(), o, options))
        .toList();
  }

  /**
   * Runs the configs again with {@code %{name}} as each param's value. If putting the defaults back
   * gives the first drafts, the params only fill in text; if not, the result is empty.
   */
  private List<TomlDraft> draftsWithParams(List<TomlDraft> expected, Map<String, String> defaults) {
    Map<String, String> markers = new HashMap<>();
    defaults.keySet().forEach(name -> markers.put(name, "%{" + name + "}"));
    List<TomlDraft> drafts;
    try {
      drafts = drafts(EvaluatedConfigs.of(file, options.copy().params(markers), message -> {}));
    } catch (JlitException valuesWereChecked) {
      return List.of();
    }
    String filled = joined(drafts);
    for (Map.Entry<String, String> param : defaults.entrySet()) {
      String marker = "%{" + param.getKey() + "}";
      if (!filled.contains(marker)
          || drafts.stream().anyMatch(draft -> draft.hasFixedUseOf(marker))) {
        return List.of();
      }
      String quoted = TomlText.string(param.getValue());
      filled = filled.replace(marker, quoted.substring(1, quoted.length() - 1));
    }
    return filled.equals(joined(expected)) ? drafts : List.of();
  }

  private static String joined(List<TomlDraft> drafts) {
    return String.join("\0", drafts.stream().map(draft -> draft.text(Map.of())).toList());
  }

  /** Python allows some values that {@code lit.toml} refuses, such as a feature with a space. */
  private void checkWellFormed(Path target, String text, boolean local) {
    try {
      TomlConfigs.check(target, text, local);
    } catch (JlitException e) {
      problems.add(String.valueOf(e.getMessage()));
    }
  }

  /** Names that jlit does not read, so that an incomplete config cannot take over unseen. */
  private static Map<Path, String> asProposals(Map<Path, String> contents) {
    Map<Path, String> proposals = new LinkedHashMap<>();
    contents.forEach(
        (path, text) -> proposals.put(path.resolveSibling(path.getFileName() + ".new"), text));
    return proposals;
  }
}
