package dev.jlit.runner.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Tools;
import dev.jlit.runner.Workspace;
import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.run.Target;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StrayVariablesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "FILECHECK_OPTS, --allow-empty, false, true",
    "FILECHECK_OPTS, -dump-input-context=9 -v, false, false",
    "MAVEN_ARGS, -B -Djlit.filter=a, false, true",
    "JAVA_TOOL_OPTIONS, -Djlit.retries=3, false, true",
    "JAVA_TOOL_OPTIONS, -Xmx1g -Djlit.workers=2, false, false",
    "LIT_USE_INTERNAL_SHELL, 0, true, true",
    "LIT_USE_INTERNAL_SHELL, 0, false, false",
    "LIT_XFAIL, a.test, false, false"
  })
  void aVariableIsRecordedWhereItHasAnEffect(
      String name, String value, boolean isPython, boolean isRecorded) {
    Workspace suite = new Workspace(folder).variable(name, value).write("a.test", "RUN: true");
    if (isPython) {
      Tools.require("python3");
      suite.withPython();
    } else {
      suite.withToml();
    }
    ProcessScope scope = new ProcessScope();
    try (Session run =
        Session.open(List.of(Target.of(folder)), suite.options(), said -> {}, scope)) {
      assertThat(StrayVariables.in(run)).isEqualTo(Optional.of(name).filter(any -> isRecorded));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"--show-tests", "--version", "--help"})
  void litOptsCannotEndAGatedCommandBeforeItsTestsRun(String option) {
    Workspace suite = new Workspace(folder).withToml().write("a.test", "RUN: true");
    suite.variable("LIT_OPTS", option);

    Workspace.Output gated = suite.jlit(".", "--baseline", "known.json");

    assertThat(gated.status()).isEqualTo(2);
    assertThat(gated.err()).contains("a baseline cannot be used with LIT_OPTS");
    assertThat(suite.jlit(".").status()).isZero();
  }
}
