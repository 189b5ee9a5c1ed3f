package dev.jlit.runner.engine.explain;

import dev.jlit.filecheck.explain.Terminal;
import dev.jlit.runner.os.process.TemporaryFolder;
import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.suite.config.Suite;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.suite.config.Tool;
import dev.jlit.runner.toolchain.Format2Mask;
import dev.jlit.runner.toolchain.NoiseMask;
import dev.jlit.runner.toolchain.ToolNames;
import dev.jlit.runner.util.RepositoryRoot;
import dev.jlit.runner.util.XmlText;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The {@link NoiseMask} of one failed test, which knows its folders, and its config's names for
 * tools.
 */
final class FailureMask {

  private NoiseMask noise = NoiseMask.USUAL;

  /** The config's names for programs, by their paths or as params give them. */
  private final Map<String, String> toolNames = new HashMap<>();

  FailureMask(TestCase test, TestResult result, RunOptions options) {
    for (String variable : TemporaryFolder.VARIABLES) {
      for (Map<String, String> variables :
          List.of(test.config().environment(), options.environment())) {
        String folder = variables.getOrDefault(variable, "");
        if (new File(folder).isAbsolute()) {
          noise = noise.folder(Path.of(folder), NoiseMask.TEMPORARY);
        }
      }
    }
    Suite suite = test.suite();
    noise = noise.folder(test.paths().outputFolder(), "<output>");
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
      noise = noise.installOf(Path.of(tool.path()));
    }
  }

  /** A suite reaches the rest of its checkout through {@code ..}, and so do the masks. */
  private void maskWithParents(Path root, String mask, List<Path> checkouts) {
    String way = mask;
    for (Path folder = root; folder != null; folder = folder.getParent()) {
      // A folder such as /usr is no checkout, even if it holds one.
      if (folder.equals(root) || folder.getNameCount() > 1 || checkouts.contains(folder)) {
        noise = noise.folder(folder, way);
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
        .forEach(program -> noise = noise.installOf(Path.of(program)));
  }

  /** The text as a fact holds it. */
  String of(String text) {
    return printable(NoiseMask.withoutSignature(noise.maskFailure(text)));
  }

  /** The same with its line numbers. */
  String withLineNumbers(String text) {
    return printable(NoiseMask.withoutSignature(noise.mask(text)).strip());
  }

  String ofFormat2(String text) {
    return Format2Mask.ofFact(noise.maskFailure(text));
  }

  private static String printable(String text) {
    return XmlText.valid(Terminal.harmless(text));
  }

  /** The same for every release of a tool, so that one baseline holds them all. */
  String nameOf(CommandResult command) {
    String named = command.call().isEmpty() ? null : toolNames.get(command.call().get(0));
    return named != null ? named : ToolNames.withoutVersion(command.program());
  }
}
