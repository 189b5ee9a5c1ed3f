package dev.jlit.runner.ci.store;

import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.os.process.Probes;
import dev.jlit.runner.os.process.Programs;
import dev.jlit.runner.shell.syntax.Syntax;
import dev.jlit.runner.suite.config.Config;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.suite.config.Tool;
import dev.jlit.runner.suite.config.tools.Versions;
import dev.jlit.runner.suite.script.ExpandedRun;
import dev.jlit.runner.suite.script.ParsedTest;
import dev.jlit.runner.suite.script.ScriptException;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.OneWord;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The versions of the tools of one suite in one cell. Those of {@code lit.toml} have told theirs. A
 * Python config's tool or a param's value is asked only if a test starts it: it may be the name of
 * some program by chance, as in {@code mode=halt}.
 */
final class ToolVersions {
  private static final String UNKNOWN = "unknown";

  private record Question(String tool, Path program, Probes.Probe probe) {}

  private final Map<String, Set<String>> versions = new LinkedHashMap<>();
  private final List<Question> questions = new ArrayList<>();
  private final Session run;
  private final Probes probes;

  ToolVersions(List<TestCase> tests, Session run, Probes probes) {
    this.run = run;
    this.probes = probes;
    Set<Tool> unasked = new LinkedHashSet<>();
    for (TestCase test : tests) {
      for (Tool tool : test.config().tools()) {
        if (test.config().origin() == Config.Origin.PYTHON) {
          unasked.add(tool);
        } else {
          add(tool.name(), tool.version());
        }
      }
    }
    Map<String, String> params = new TreeMap<>(run.options().params());
    params.putAll(tests.get(0).cell().params());
    params.keySet().removeAll(versions.keySet());
    Set<String> started = unasked.isEmpty() && params.isEmpty() ? Set.of() : started(tests);
    Map<String, String> environment = tests.get(0).suite().config().environment();
    for (Tool tool : unasked) {
      if (started.contains(tool.path())) {
        ask(tool.name(), tool.path(), environment);
      }
    }
    params.forEach(
        (param, value) -> {
          String named = value.strip().split(" ", 2)[0];
          for (String program : started) {
            if (program.equals(value) || program.equals(named) || program.endsWith("/" + named)) {
              ask(param, program, environment);
            }
          }
        });
  }

  /** The programs that the tests of all shards start through a substitution. */
  private Set<String> started(List<TestCase> tests) {
    Set<String> programs = new TreeSet<>();
    for (TestCase test : tests) {
      for (ExpandedRun line : run.shardOf(test) > 0 ? runsOf(test) : List.<ExpandedRun>of()) {
        for (Syntax.Command command : line.shell().commands()) {
          String program = OneWord.reveal(command.name());
          if (!program.isEmpty() && !line.written().command().contains(program)) {
            programs.add(program);
          }
        }
      }
    }
    return programs;
  }

  private static List<ExpandedRun> runsOf(TestCase test) {
    try {
      return test.config().script() == null ? List.of() : ParsedTest.read(test).runs();
    } catch (ScriptException reportedByTheRun) {
      return List.of();
    }
  }

  private void ask(String tool, String name, Map<String, String> environment) {
    Programs.find(name, Programs.pathVariable(environment), run.options().folder())
        .ifPresent(
            program -> {
              // A tool that takes the option for a file's name must not leave one in the checkout.
              List<String> argv = List.of(program.toAbsolutePath().toString(), "--version");
              Path folder = run.temporaryFolder().path();
              questions.add(new Question(tool, program, probes.start(argv, folder, environment)));
            });
  }

  /** By the tool's name. Folders may differ in a tool, which then has several versions. */
  Map<String, String> await() {
    for (Question question : questions) {
      try {
        String name = String.valueOf(question.program().getFileName());
        add(question.tool(), Versions.read(name, question.probe().await()));
      } catch (JlitException noAnswer) {
        // The version is only a label; the tests will show what is wrong with the program.
        add(question.tool(), "");
      }
    }
    Map<String, String> joined = new LinkedHashMap<>();
    versions.forEach((tool, all) -> joined.put(tool, String.join(" and ", all)));
    return joined;
  }

  private void add(String tool, String version) {
    versions
        .computeIfAbsent(tool, name -> new TreeSet<>())
        .add(version.isEmpty() ? UNKNOWN : version);
  }
}
