package dev.jlit.runner.ci.baseline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.ci.report.Matrix;
import dev.jlit.runner.result.RunResult;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MatrixTest {
  @TempDir Path folder;

  private String program(Workspace suite, String name, String body) {
    suite.write(name, "#!/bin/sh", body);
    assertThat(suite.path(name).toFile().setExecutable(true)).isTrue();
    return suite.path(name).toString();
  }

  @Test
  void differencesComeFirstAndEveryLineIsTried() {
    Workspace suite =
        new Workspace(folder)
            .withToml("matrix = { v = ['1', '2'] }")
            .write("a.test", "RUN: true")
            .write("b.test", "RUN: false")
            .write("c.test", "RUN: test %{v} = 1", "RUN: test %{v} = 2", "RUN: true");
    Matrix matrix = Matrix.of(Runs.record(suite, options -> options.keepGoing(false))).get(0);
    assertThat(matrix.rows())
        .map(row -> row.name() + " " + row.cells().stream().map(Matrix::label).toList())
        .containsExactly(
            "s :: c.test [FAIL 2/3, FAIL 2/3]",
            "s :: b.test [FAIL 0/1, FAIL 0/1]",
            "s :: a.test [PASS 1/1, PASS 1/1]");
    assertThat(matrix.summary()).isEqualTo("1 of 3 tests differs");
    assertThat(matrix.passedLines().values()).containsExactly("3 of 5", "3 of 5");
  }

  @Test
  void aPythonConfigsProgramShowsItsVersionButAnArgumentIsNeverRun() {
    Workspace suite =
        new Workspace(folder)
            .withPython(
                "config.substitutions.append(('%cc', lit_config.params['cc'] + ' -O2'))",
                "config.substitutions.append(('%mode', lit_config.params['mode']))")
            .write("a.test", "RUN: true && not not %cc %mode");
    List<String> compilers =
        List.of(
            program(suite, "old", "echo cc version 1.2"),
            program(suite, "new", "echo cc version 3.4"));
    String mode = program(suite, "mode", "touch \"$0.ran\"; echo version 9");
    RunResult run = Runs.record(suite, o -> o.matrix("cc", compilers).param("mode", mode));
    assertThat(Matrix.of(run).get(0).headings())
        .containsExactly(
            new Matrix.Heading("cc", compilers),
            new Matrix.Heading("cc version", List.of("1.2", "3.4")));
    assertThat(suite.path("mode.ran")).doesNotExist();
  }

  @Test
  void aParamThatChangesNoConfigIsPointedOut() {
    Workspace suite =
        new Workspace(folder)
            .withPython("config.environment['V'] = lit_config.params['read']")
            .write("a.test", "RUN: true");
    List<String> values = List.of("1", "2");
    RunResult run = Runs.record(suite, o -> o.matrix("read", values).matrix("typo", values));
    assertThat(run.setup().warnings()).singleElement().asString().contains("'typo'");
  }

  @Test
  void soIsAParamOfLitTomlThatNoTestUses() {
    Workspace suite =
        new Workspace(folder)
            .withToml(
                "matrix = { defined = ['1', '2'], nested = ['1', '2'], typo = ['1', '2'] }",
                "substitutions = { '%flags' = '-O%{nested}' }")
            .write("a.test", "DEFINE: %{own} = %{defined}", "RUN: echo %{own} %flags");
    assertThat(Runs.record(suite).setup().warnings()).singleElement().asString().contains("'typo'");
  }

  @Test
  void suitesWithOtherCellsGetTablesOfTheirOwn() {
    Workspace both =
        new Workspace(folder)
            .write("x/lit.toml", "name = 'x'\nsuffixes = ['.test']\nmatrix = { v = ['1', '2'] }")
            .write("y/lit.toml", "name = 'y'\nsuffixes = ['.test']")
            .write("x/a.test", "RUN: true")
            .write("y/a.test", "RUN: true");
    assertThat(Matrix.of(Runs.record(both, "x", "y")))
        .map(matrix -> matrix.rows().get(0).name() + " " + matrix.columns().size())
        .containsExactly("x :: a.test 2", "y :: a.test 1");
  }
}
