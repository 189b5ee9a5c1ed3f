package dev.jlit.runner.engine.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Tools;
import dev.jlit.runner.Workspace;
import dev.jlit.runner.result.Cause;
import dev.jlit.runner.result.FailureAnalysis;
import dev.jlit.runner.result.MismatchView;
import dev.jlit.runner.result.TestResult;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiagnosisTest {
  private Workspace suite;

  @BeforeEach
  void createSuite(@TempDir Path folder) {
    suite = new Workspace(folder).withToml("strict = false");
  }

  private String explain(String... lines) {
    suite.write("a.test", lines);
    return suite.runOne().diagnosis().text();
  }

  @Test
  void aPassNeedsNoExplanation() {
    assertThat(explain("RUN: echo")).isEmpty();
  }

  @Test
  void aFailedCheckFollowsItsRunLine() {
    assertThat(explain("RUN: echo level 2 | FileCheck %s", "CHECK: level 1"))
        .isEqualTo(
            """
            RUN at line 1: echo level 2 | FileCheck a.test
            a.test:2: CHECK: no match; the closest is on input line 1
              expected: level 1
                              ^
              input 1:  level 2
                              ^
            """);
  }

  @Test
  void aFailedCompilerIsBlamedRatherThanTheCheckThatGotItsError() {
    Tools.require("clang-22");
    assertThat(explain("RUN: clang-22 -fbogus -x c %s 2>&1 | FileCheck %s", "CHECK: hello"))
        .endsWith(
            "clang-22 failed with status 1:\n  | clang-22: error: unknown argument: '-fbogus'\n");
  }

  @Test
  void silenceIsNamedWithWhatWentToStderr() {
    assertThat(explain("RUN: sh -c 'echo hello >&2' | FileCheck %s", "CHECK: hello"))
        .endsWith(
            """
            sh printed nothing to the pipe, so FileCheck had no input
            it did print this to stderr, which 2>&1 would send there:
              | hello
            """);
  }

  @Test
  void otherCommandsSayHowTheyFailed() {
    assertThat(explain("RUN: no-such-tool")).endsWith("'no-such-tool': command not found\n");
    assertThat(explain("RUN: echo a | count 2")).endsWith("count: Expected 2 lines, got 1.\n");
    assertThat(explain("RUN: not true")).endsWith("true succeeded, but `not` expects it to fail\n");
    assertThat(explain("RUN: not sh -c 'kill -SEGV $$'")).contains("sh crashed, but `not` expects");
    assertThat(explain("RUN: sh -c 'kill -SEGV $$'")).contains("status 139 (that of SIGSEGV)");
    assertThat(explain("RUN: false || echo a | count 2")).doesNotContain("false failed");
    assertThat(explain("RUN: echo a > %t", "RUN: echo b | diff -u %t -"))
        .contains("diff found differences\n")
        .endsWith("  | -a\n  | +b\n");
    assertThat(explain("RUN: true", "XFAIL: *"))
        .isEqualTo("The test is marked XFAIL, but it passed\n");
  }

  @Test
  void aTimeoutNamesItsLineAndItsLastOutput() {
    suite.withToml("timeout = 1");
    assertThat(explain("RUN: true", "RUN: sh -c 'echo started; sleep 60'"))
        .startsWith("RUN at line 2: ")
        .endsWith("while this line ran\n  | started\n");
  }

  @Test
  void muchOutputWithControlCharactersTakesFewHarmlessRows() {
    String text = explain("RUN: sh -c 'seq 5000; printf \"\\033[2J\\007\"; exit 3'");
    assertThat(text).contains("\\x1B[2J\\x07").doesNotContain("\u001b");
    assertThat(text.lines()).hasSizeLessThan(15);
  }

  @Test
  void linesWithOneCauseAreGroupedAndCounted() {
    suite.write(
        "a.test",
        "RUN: echo use --old=1 | FileCheck %s --check-prefix=A",
        "RUN: true",
        "RUN: echo use --old=2 | FileCheck %s --check-prefix=B",
        "RUN: false",
        "RUN: false",
        "A: use --older=1",
        "B: use --older=2");
    TestResult result = suite.run(suite.options().keepGoing(true)).tests().get(0);
    FailureAnalysis diagnosis = result.diagnosis();
    assertThat(diagnosis.tally()).isEqualTo("1 of 5 RUN lines passed");
    assertThat(diagnosis.causes())
        .map(Cause::runLines)
        .containsExactly(List.of(1, 3), List.of(4), List.of(5));
    assertThat(diagnosis.causes().get(0).summary()).isEqualTo("expected `--older`, found `--old`");
  }

  @Test
  void aToolIsQuotedInItsOwnWordsWhereverItsOutputWent() {
    String tool = "RUN: sh -c 'echo cannot grok --fast >&2; exit 1'";
    assertThat(explain(tool + " 2>&1 | FileCheck %s", "CHECK-NOT: warning"))
        .endsWith("sh failed with status 1:\n  | cannot grok --fast\n");
    assertThat(explain(tool + " 2> %t")).endsWith("  | cannot grok --fast\n");
  }

  @Test
  void aLongMessageIsWrappedWholeToTheTerminalsWidth() {
    String words = "one two three four five ".repeat(8).strip();
    suite.write("a.test", "RUN: sh -c 'echo error: " + words + "; exit 1'");
    TestResult result = suite.runOne();
    for (int columns : new int[] {70, 240}) {
      List<String> rows =
          Diagnoser.diagnose(result, suite.path(""), Map.of("COLUMNS", "" + columns))
              .diagnosis()
              .causes()
              .get(0)
              .rows();
      assertThat(rows).allMatch(row -> row.length() <= columns - 2).hasSize(columns == 70 ? 6 : 3);
      assertThat(String.join("", rows).replaceAll(" *[|] +", " ")).contains("error: " + words);
    }
  }

  @Test
  void aCrashShowsItsHeadEvenUnderNot() {
    suite.write(
        "cc",
        "echo 'LLVM ERROR: Cannot select: 0x55d3a31527c0'",
        "echo \"1. Running pass 'Selection'\"",
        "for i in $(seq 0 30); do echo \" #$i 0x0000 frame$i()\"; done",
        "kill -ABRT $$");
    assertThat(explain("RUN: not sh %S/cc 2>&1 | FileCheck %s", "CHECK: ret"))
        .contains("Cannot select", "Running pass", "frame0()")
        .doesNotContain("frame30");
    assertThat(suite.runOne().diagnosis().causes().get(0).summary())
        .isEqualTo("sh crashed: LLVM ERROR: Cannot select: 0x...");
  }

  @Test
  void oneRunShowsEachMismatchAndReportsMarkTheSameWords() {
    suite.write("in", "x ".repeat(6000) + "arch sm_80", "opt O3");
    assertThat(explain("RUN: FileCheck %s < %S/in", "CHECK: arch sm_90", "CHECK: opt O2"))
        .endsWith("further mismatches:\n  line 3: expected `O2`, found `O3`\n");
    assertThat(suite.runOne().diagnosis().faults().get(1).mismatches())
        .map(DiagnosisTest::marked)
        .containsExactly("sm_80", "O3");
  }

  private static String marked(MismatchView mismatch) {
    MismatchView.Mark mark = mismatch.marks().get(mismatch.marks().size() - 1);
    MismatchView.InputLine line =
        mismatch.input().stream().filter(in -> in.line() == mark.line()).findFirst().orElseThrow();
    return line.text().substring(mark.column() - line.column(), mark.endColumn() - line.column());
  }

  @Test
  void aResultCanBeWordedForAnotherFolder(@TempDir Path root) {
    Workspace inner =
        new Workspace(root.resolve("inner"))
            .withToml()
            .write("a.test", "RUN: echo add r1 | FileCheck %s", "CHECK: add r2");
    TestResult result = inner.runOne();
    assertThat(result.diagnosis().text()).contains("\na.test:2: CHECK");
    assertThat(Diagnoser.diagnose(result, root, Map.of()).diagnosis().text())
        .contains("\ninner/a.test:2: CHECK");
  }
}
