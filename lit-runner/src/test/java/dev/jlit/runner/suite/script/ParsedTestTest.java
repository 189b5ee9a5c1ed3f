package dev.jlit.runner.suite.script;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.suite.config.TestCase;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParsedTestTest {
  @TempDir Path folder;

  /** The file on disk says something else, as it does under an editor's unsaved buffer. */
  private ParsedTest parse(String... lines) {
    Workspace suite = new Workspace(folder).withToml().write("a.test", "RUN: true");
    try (Session run = Session.open(suite.path("a.test"), suite.options())) {
      TestCase test = run.discovered().get(0);
      return ParsedTest.of(String.join("\n", lines).getBytes(UTF_8), test.config(), test.paths());
    }
  }

  @Test
  void everyFaultIsCollectedAndTheRestIsRead() {
    ParsedTest test =
        parse("DEFINE: x", "RUN: a \\", "REDEFINE: %{y} = 1", "RUN: %if z %{ b", "RUN: c %%d");
    assertThat(test.faults()).extracting(ScriptException::line).containsExactly(1, 2, 3, 4);
    assertThat(test.runs()).extracting(run -> run.shell().text()).containsExactly("c %d");
    assertThatThrownBy(test::validRuns).isSameAs(test.faults().get(0));
  }

  @Test
  void callsAreReadByFileChecksParserOnEveryBranch() {
    ParsedTest test =
        parse(
            "RUN: a | not FileCheck -check-prefix %if x %{ A %} %else %{ B,C %} %s",
            "RUN: FileCheck %s --typo", "A: 1", "C-NOT: 2", "D: 3");
    assertThat(test.runs()).hasSize(2);
    assertThat(test.fileCheckCalls())
        .extracting(call -> call.options().checkPrefixes())
        .containsExactly(List.of("B", "C"), List.of("A"), List.of("CHECK"));
    assertThat(test.fileCheckCalls().get(2).refusal()).contains("--typo");
    assertThat(test.checks().directives())
        .extracting(check -> check.pattern().text())
        .containsExactly("1", "2");
  }
}
