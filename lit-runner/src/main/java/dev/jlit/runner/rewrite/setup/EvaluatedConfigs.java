package dev.jlit.runner.rewrite.setup;

import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.suite.config.Config;
import dev.jlit.runner.suite.config.ConfigFiles;
import dev.jlit.runner.suite.config.FolderSettings;
import dev.jlit.runner.suite.config.FolderSettings.Root;
import dev.jlit.runner.suite.config.ListedTest;
import dev.jlit.runner.suite.config.Suite;
import dev.jlit.runner.suite.python.PythonConfigs;
import dev.jlit.runner.suite.python.PythonConfigs.Review;
import dev.jlit.runner.support.Message;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The result of evaluating a suite's Python configs, on this machine and with one set of params.
 *
 * @param outcomes the suite's own first, and each local config after its parent
 */
record EvaluatedConfigs(Root root, List<Outcome> outcomes) {
  /**
   * One config file's outcome.
   *
   * @param maxParallel the limit of its parallelism group, or null
   */
  record Outcome(
      Path file,
      @Nullable Outcome parent,
      FolderSettings.TestFiles selection,
      Config config,
      @Nullable Integer maxParallel,
      Review review) {}

  static EvaluatedConfigs of(Path file, RunOptions options, Consumer<Message> messages) {
    try (PythonConfigs python = new PythonConfigs(file, options, messages, new ProcessScope())) {
      Root root = python.loadSuite(file);
      Reader reader = new Reader(python, new ConfigFiles(options.configPrefix()), root);
      Outcome top = reader.record(file, null, root.settings());
      reader.walk(root.sourceRoot(), top, root.settings());
      return new EvaluatedConfigs(root, reader.outcomes);
    }
  }

  private static final class Reader {

    private final PythonConfigs python;
    private final ConfigFiles files;
    private final Root root;
    private final List<Outcome> outcomes = new ArrayList<>();

    Reader(PythonConfigs python, ConfigFiles files, Root root) {
      this.python = python;
      this.files = files;
      this.root = root;
    }

    void walk(Path folder, Outcome above, FolderSettings settingsAbove) {
      Path local = files.localPython(folder);
      FolderSettings settings = settingsAbove.enter(folder);
      Outcome outcome = local == null ? above : record(local, above, settings);
      File[] children = folder.toFile().listFiles(File::isDirectory);
      if (children == null) {
        return;
      }
      Arrays.sort(children);
      for (File child : children) {
        if (settings.testFiles().enters(child.getName())
            && !Files.isSymbolicLink(child.toPath())
            && files.suite(child.toPath()) == null) {
          walk(child.toPath(), outcome, settings);
        }
      }
    }

    Outcome record(Path file, @Nullable Outcome parent, FolderSettings settings) {
      Config config = settings.config();
      Suite suite = new Suite(root.name(), root.sourceRoot(), root.execRoot(), config);
      String group =
          settings
              .parallelismGroups(suite, List.of(new ListedTest(file.getFileName().toString())))
              .get(0);
      Integer limit = group == null ? null : settings.parallelismLimits().get(group);
      Outcome outcome =
          new Outcome(file, parent, settings.testFiles(), config, limit, python.review(file));
      outcomes.add(outcome);
      return outcome;
    }
  }
}
