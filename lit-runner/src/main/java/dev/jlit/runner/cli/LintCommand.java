package dev.jlit.runner.cli;

import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.suite.lint.LintFinding;
import dev.jlit.runner.suite.lint.Linter;
import dev.jlit.runner.suite.lint.Sarif;
import dev.jlit.runner.util.RepositoryRoot;
import dev.jlit.runner.workflow.Workflow;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "lint",
    sortOptions = false,
    description = "Finds checks and RUN lines that can never take effect. It runs no test.",
    footer = "Exits 1 if it finds an error; warnings alone exit 0.")
final class LintCommand implements Callable<Integer> {
  enum Format {
    TEXT,
    SARIF
  }

  @Parameters(paramLabel = "PATH", description = "A test or a folder.")
  List<String> paths = new ArrayList<>();

  @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default) or sarif.")
  Format format = Format.TEXT;

  private final Host host;
  private final SettingOptions flags;

  LintCommand(Host host, SettingOptions flags) {
    this.flags = flags;
    this.host = host;
  }

  @Override
  public Integer call() {
    Set<LintFinding> findings = new LinkedHashSet<>();
    Linter linter = new Linter();
    try (Workflow run =
        host.open(Targets.parse(paths), flags.runOptions(host), new ProcessScope())) {
      for (TestCase test : run.discovered()) {
        if (test.config().script() != null) {
          findings.addAll(linter.lint(test));
        }
      }
    }
    print(List.copyOf(findings));
    return findings.stream().anyMatch(LintFinding::isError) ? Main.FAILED : Main.PASSED;
  }

  private void print(List<LintFinding> findings) {
    Path folder = Path.of("").toAbsolutePath();
    if (format == Format.SARIF) {
      host.out().println(Sarif.of(findings, RepositoryRoot.of(folder, host.environment())));
      return;
    }
    for (LintFinding finding : findings) {
      Path file = finding.file();
      host.out().println(finding.format(file.startsWith(folder) ? folder.relativize(file) : file));
    }
  }
}
