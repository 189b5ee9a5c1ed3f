package dev.jlit.runner.ci.baseline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.support.JlitException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BaselineFileTest {
  @TempDir Path folder;

  private static List<String> entries(Baseline baseline) {
    return baseline.tests().stream().map(test -> test.key().name() + " " + test.result()).toList();
  }

  @Test
  void itIsSortedWithALineForEachEntryAndHoldsNoPathOfTheMachine() {
    Workspace suite =
        new Workspace(folder)
            .withToml("params = { cc = 'cc' }")
            .write("b.test", "RUN: echo %s %t %{cc}", "RUN: false")
            .write("a.test", "RUN: true");
    List<String> compilers = List.of(folder + "/new/bin/cc", folder + "/old/bin/cc");
    Baseline baseline =
        Runs.baseline(
            Runs.record(
                suite, o -> o.matrix("cc", compilers).selection().filterOut("b.test.*old")));
    assertThat(Runs.text(baseline::writeTo))
        .isEqualTo(
            """
            {
              "jlitBaseline": 3,
              "suites": [
                {"name": "s", "folder": "./"}
              ],
              "toolchains": [],
              "tests": [
                {"suite": "s", "path": "a.test", "cell": {"cc": "new/bin/cc"}, "result": "PASS", "passedLines": 1},
                {"suite": "s", "path": "a.test", "cell": {"cc": "old/bin/cc"}, "result": "PASS", "passedLines": 1},
                {
                  "suite": "s",
                  "path": "b.test",
                  "cell": {"cc": "new/bin/cc"},
                  "result": "FAIL",
                  "passedLines": 1,
                  "runLines": [
                    {"result": "PASS", "run": "echo %s %t %{cc}"},
                    {
                      "result": "FAIL",
                      "run": "false",
                      "failure": {
                        "version": 1,
                        "facts": [
                          {"kind": "STATUS", "of": "false", "found": "1"}
                        ]
                      }
                    }
                  ]
                }
              ]
            }
            """);
  }

  @Test
  void anUpdateKeepsWhatTheRunDidNotCover() throws IOException {
    Workspace suite = new Workspace(folder).withToml("matrix = { v = ['1', '2'] }");
    List<String> names = List.of("x/a.test", "x/b.test", "x/gone.test", "y/c.test");
    names.forEach(name -> suite.write(name, "RUN: true"));
    Baseline old = Runs.baseline(Runs.record(suite));
    names.forEach(name -> suite.write(name, "RUN: false"));
    Files.delete(suite.path("x/gone.test"));
    RunResult part = Runs.record(suite, o -> o.param("v", "2").selection().filter("a.test"), "x");
    assertThat(entries(BaselineUpdate.of(old, part).baseline()))
        .containsExactly(
            "s :: x/a.test [v=1] PASS",
            "s :: x/a.test [v=2] FAIL",
            "s :: x/b.test [v=1] PASS",
            "s :: x/b.test [v=2] PASS",
            "s :: x/gone.test [v=1] PASS",
            "s :: y/c.test [v=1] PASS",
            "s :: y/c.test [v=2] PASS");
  }

  @Test
  void suitesThatAreWrittenOneAtATimeDoNotEraseEachOther() {
    Workspace both = new Workspace(folder);
    Baseline baseline = Baseline.EMPTY;
    for (String name : List.of("one", "two", "one", "two")) {
      both.write(name + "/lit.toml", "name = '" + name + "'\nsuffixes = ['.test']");
      both.write(name + "/a.test", "RUN: true");
      baseline = BaselineUpdate.of(baseline, Runs.record(both, name)).baseline();
    }
    assertThat(entries(baseline)).containsExactly("one :: a.test PASS", "two :: a.test PASS");
    assertThat(Runs.regressions(baseline, Runs.record(both, "one"))).isEmpty();
  }

  @Test
  void linesThatWereNeverTriedCannotBeRecorded() {
    Workspace suite = new Workspace(folder).withToml().write("a.test", "RUN: false", "RUN: true");
    RunResult run = Runs.record(suite, options -> options.keepGoing(false));
    assertThatThrownBy(() -> Runs.baseline(run)).hasMessageContaining("--keep-going");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``                                                     | it is empty
          []                                                     | is not a jlit baseline
          {}                                                     | it has no format version
          {"jlitBaseline": 4, "tests": {}}                       | use a newer jlit
          {"jlitBaseline": 1, "suites": []}                      | "tests" is missing
          {"jlitBaseline": 1, "suites": [], "tests": [           | line 2
          {"jlitBaseline": 1, "suites": [], "tests": []} x       | line 1
          {"jlitBaseline": 1, "suites": [], "tests": [null]}     | "tests" is missing
          <<<<<<< HEAD                                           | line 1
          {"jlitBaseline": 1, "suites": [], "tests": [@"OK"}]}   | "result" is missing or has an unknown value
          {"jlitBaseline": 1, "suites": [], "tests": [@"PASS"}, @"FAIL"}]} | s :: a is listed twice
          """)
  void aDamagedOrNewerFileIsRefused(String content, String cause) {
    String entry = "{\"suite\": \"s\", \"path\": \"a\", \"passedLines\": 0, \"result\": ";
    Path file = new Workspace(folder).write("b.json", content.replace("@", entry)).path("b.json");
    assertThatThrownBy(() -> Baseline.read(file))
        .isInstanceOf(JlitException.class)
        .hasMessageStartingWith(file.toString())
        .hasMessageContaining(cause);
  }
}
