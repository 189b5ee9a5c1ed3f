package dev.jlit.runner.shell;

import static dev.jlit.runner.result.RunLineResult.Status.FAILED;
import static dev.jlit.runner.result.RunLineResult.Status.NOT_RUN;
import static dev.jlit.runner.result.RunLineResult.Status.PASSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.result.Ending;
import dev.jlit.runner.result.ScriptResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class ExternalShellTest {
  @TempDir Path root;
  private Bench bench;

  @BeforeEach
  void setUp() throws IOException {
    bench = new Bench(root, "suite");
    bench.external = true;
  }

  @Test
  void eachLineGetsItsOwnOutputAndStatus() {
    ScriptResult result = bench.run("x=5; f() { both $1; }", "printf $x", "", "f 3 | cat", "true");
    assertThat(Bench.statuses(result)).containsExactly(PASSED, PASSED, PASSED, FAILED, NOT_RUN);
    assertThat(result.runLines().get(1).commands().get(0).stdout()).isEqualTo("5");
    assertThat(result.runLines().get(3).commands().get(0).stderr()).contains("err1");
    assertThat(result.log())
        .startsWith("Exit Code: 3\n\nCommand Output (stdout):\n--\n5out1\nout2\n\n--\n")
        .contains("printf $x # RUN: at line 2\n+ printf 5\n")
        .doesNotContain("jlit_line");
  }

  @Test
  void marksStayOutOfAFileThatALineRedirectsTheShellTo() throws IOException {
    ScriptResult result = bench.run("exec >log", "printf '\\001jlit-'", "false");
    assertThat(Bench.statuses(result)).containsExactly(PASSED, PASSED, FAILED);
    assertThat(bench.folder.resolve("log")).hasContent("\001jlit-");
    assertThat(bench.output("printf '\\001\\001jlit-'", "printf '\\001j'"))
        .isEqualTo("\001\001jlit-\001j");
  }

  @Test
  void aSyntaxErrorFailsBeforeAnyLineRuns() {
    assertThat(bench.run("touch ran", "echo 'open").exitStatus()).isEqualTo(2);
    assertThat(bench.folder.resolve("ran")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"no-such-tool", "no-such-tool 2>&1 | false", "not no-such-tool", "./no-such-tool"})
  void aMissingToolIsNamed(String line) {
    ScriptResult result = bench.run(line);
    assertThat(result.ending()).as(result.log()).isEqualTo(Ending.REFUSED);
    assertThat(result.problem()).endsWith("no-such-tool': command not found");
  }

  @Test
  void aMissingInputIsNoMissingTool() {
    assertThat(bench.run("sort <none").ending()).isEqualTo(Ending.FAILED);
  }

  @Test
  void ourToolsAreFoundWhenPathHasNoOthers() {
    String split = "printf '#--- p\\none\\ntwo\\n' | split-file - parts";
    assertThat(bench.output(split, "count 2 <parts/p", "not FileCheck check <b.txt")).isEmpty();
    assertThat(bench.run("FileCheck check <b.txt").log()).contains("Exit Code: 1", "CHECK-NEXT");
    assertThat(bench.run("count 1 <a.txt").log()).contains("Code: 1", "Expected 1 lines, got 2.");
    assertThat(bench.run("count 1x <a.txt").log()).contains("Code: 2", "invalid count argument");
  }

  @Test
  void aToolOnPathWins() throws IOException {
    bench.program("FileCheck", "echo theirs");
    assertThat(bench.output("FileCheck")).isEqualTo("theirs\n");
  }

  @Test
  void notTellsACrashFromAnExitStatus() {
    bench.keepGoing = true;
    ScriptResult result =
        bench.run(
            "not both 134", "not --crash dies", "not dies", "not true", "not --crash both 134");
    assertThat(Bench.statuses(result)).containsExactly(PASSED, PASSED, FAILED, FAILED, FAILED);
  }

  @Test
  void readfileFailsOnAMissingFile() {
    assertThat(bench.output("args %{readfile:a.txt}")).isEqualTo("[one][two]");
    assertThat(bench.run("args %{readfile:none}").ending()).isEqualTo(Ending.FAILED);
  }

  @Test
  void theWrapperPrecedesBash() {
    bench.wrapper = List.of("env", "WRAPPED=yes");
    assertThat(bench.output("echo $WRAPPED")).isEqualTo("yes\n");
  }
}
