package dev.jlit.runner.explain;

import dev.jlit.runner.config.Suite;
import dev.jlit.runner.config.TestCase;
import dev.jlit.runner.config.Tool;
import dev.jlit.runner.process.TemporaryFolder;
import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.util.Incidentals;
import dev.jlit.runner.util.RepositoryRoot;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Puts what one test's commands said in words that depend on neither the run nor the machine. */
final class StableWords {
  /** The line in {@code a.cu:12:5}, {@code a.cu(12):} or {@code a.s, line 12}. Edits move it. */
  private static final Pattern LINE_NUMBER =
      Pattern.compile(
          "(\\.[A-Za-z][\\w+]{0,7}|<stdin>)(?:(:|[,:] line )\\d+|(\\()\\d+(?=(?:,\\d+)?\\) ?:))");

  /** As in a listing of clang's temporary folder, where no suffix follows. */
  private static final Pattern RANDOM_END = Pattern.compile("(?<=[A-Za-z]-)[0-9a-f]{6}(?![\\w-])");

  private static final Pattern PROCESS_ID = Pattern.compile("==\\d+==");
  private static final Pattern VERSION_SUFFIX =
      Pattern.compile("(?:-\\d+(?:\\.\\d+)*)?(?:\\.exe)?$");

  private Incidentals incidentals = Incidentals.USUAL;

  /** The config's names for programs, by their paths or as params give them. */
  private final Map<String, String> toolNames = new HashMap<>();

  StableWords(TestCase test, TestResult result, RunOptions options) {
    for (String variable : TemporaryFolder.VARIABLES) {
      for (Map<String, String> variables :
          List.of(test.config().environment(), options.environment())) {
        String folder = variables.getOrDefault(variable, "");
        if (new File(folder).isAbsolute()) {
          incidentals = incidentals.folder(Path.of(folder), Incidentals.TEMPORARY);
        }
      }
    }
    Suite suite = test.suite();
    incidentals = incidentals.folder(test.paths().outputFolder(), "<output>");
    List<Path> checkouts =
        List.of(options.folder(), RepositoryRoot.of(suite.sourceRoot(), options.environment()));
    maskWithParents(suite.sourceRoot(), "<source>", checkouts);
    maskWithParents(suite.execRoot(), "<build>", checkouts);
    maskInstalls(result);
    Map<String, String> params = new TreeMap<>(options.params());
    params.putAll(test.cell().params());
    params.forEach((name, value) -> toolNames.putIfAbsent(value, name));
    for (Tool tool : test.config().tools()) {
      toolNames.put(tool.path(), tool.name());
      incidentals = incidentals.installOf(Path.of(tool.path()));
    }
  }

  /** A suite reaches the rest of its checkout through {@code ..}, and so do the masks. */
  private void maskWithParents(Path root, String mask, List<Path> checkouts) {
    String way = mask;
    for (Path folder = root; folder != null; folder = folder.getParent()) {
      // A folder such as /usr is no checkout, even if it holds one.
      if (folder.equals(root) || folder.getNameCount() > 1 || checkouts.contains(folder)) {
        incidentals = incidentals.folder(folder, way);
      }
      way += "/..";
    }
  }

  private void maskInstalls(TestResult result) {
    result.runLines().stream()
        .filter(line -> line.status() == RunLineResult.Status.FAILED)
        .flatMap(line -> line.commands().stream())
        .flatMap(command -> command.call().stream().limit(1))
        .distinct()
        .filter(program -> new File(program).isAbsolute() && new File(program).isFile())
        .forEach(program -> incidentals = incidentals.installOf(Path.of(program)));
  }

  String of(String text) {
    String masked = LINE_NUMBER.matcher(incidentals.mask(text)).replaceAll("$1$2$3*");
    masked = RANDOM_END.matcher(masked).replaceAll("*");
    return PROCESS_ID.matcher(masked).replaceAll("==*==").strip();
  }

  /** The same for every release of a tool, so that one baseline holds them all. */
  String nameOf(CommandResult command) {
    String named = command.call().isEmpty() ? null : toolNames.get(command.call().get(0));
    return named != null ? named : VERSION_SUFFIX.matcher(command.program()).replaceFirst("");
  }
}
