package dev.jlit.runner.ci.baseline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jlit.runner.Tools;
import dev.jlit.runner.Workspace;
import dev.jlit.runner.result.RunResult;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A known failure is known by how it fails. The script {@code cc} stands for the compiler. */
class KnownFailureTest {
  private static final String CHECKED = "RUN: sh %S/cc | FileCheck %s";

  @TempDir Path folder;

  private Workspace suite() {
    return new Workspace(folder).withToml();
  }

  /** What the terminal says after the compiler has changed. */
  private static List<String> after(Workspace suite, String before, String after) {
    Baseline baseline = Runs.baseline(Runs.record(suite.write("cc", before)));
    return wasAndNow(baseline, Runs.record(suite.write("cc", after)));
  }

  private static List<String> wasAndNow(Baseline baseline, RunResult run) {
    List<String> rows = new ArrayList<>();
    for (BaselineChange change :
        BaselineComparison.of(baseline, run).with(BaselineChange.Kind.REGRESSION)) {
      rows.add(change.reason());
      rows.addAll(change.wasAndNow(1));
    }
    return rows;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          CHECK: arch sm_90                     | echo arch sm_80           | echo arch sm_80; echo more |
          CHECK: arch sm_90                     | echo arch sm_80           | echo arch sm_35            | now: CHECK: arch sm_90 -> found `sm_35` for `sm_90`
          XFAIL: */CHECK: arch sm_90            | echo arch sm_80           | echo arch sm_35            | was: CHECK: arch sm_90 -> found `sm_80` for `sm_90`
          CHECK: arch sm_90/CHECK: opt O2       | echo arch sm_80 opt O2    | echo arch sm_80 opt O0     | now: CHECK: opt O2 -> found `O0` for `O2`
          CHECK: stack-100000 ok                | echo stack-131072 ok      | echo stack-262144 ok       | found `stack-262144`
          CHECK: needs libm.so:3                | echo needs libm.so:1      | echo needs libm.so:2       | found `libm.so:2`
          CHECK: all good                       | echo cp /a/b /c/d 1 fault | echo cp /a/b /c/d 9 faults | 9 faults
          CHECK: hello                          | echo 1                    | echo 2                     | now: the input has `2`
          CHECK-NOT: warning:                   | echo warning: unused x    | echo warning: x overflows  | `warning: x overflows` is extra
          CHECK-COUNT-3: ld                     | echo ld ld                | echo ld                    | found only 1
          CHECK-LABEL: f:/CHECK: ret 0/CHECK-LABEL: g:/CHECK: ret 0 | echo f: ret 1 g: ret 0 | echo f: ret 0 g: ret 1 | now: CHECK: ret 0 (under g:)
          CHECK: a                              | echo a; kill -ABRT $$     | echo a; kill -SEGV $$      | now: sh ended with status 139 (that of SIGSEGV)
          CHECK: a                              | echo a; exit 1            | echo a; exit 3             | now: sh ended with status 3
          CHECK: a                              | echo cc: error: x; exit 1 | echo cc: error: y; exit 1  | now: error: y
          CHECK: a                              | echo a no room; exit 1    | echo a no file; exit 1     | now: a no file
          CHECK: t.bc                           | echo t-4747e5             | echo t-19ad90              | `t-19ad90`
          CHECK: a                              | echo a in 12 ms; exit 1   | echo a in 7 ms; exit 1     | now: a in 7 ms
          CHECK: a  | echo a; echo cc-15: error: x >&2; exit 1 | echo a; echo cc-19: error: x >&2; exit 1 |
          CHECK: a  | echo 'a.cu(3): error: x in /tmp/t-0a1b2c.o'; exit 1 | echo 'a.cu(9): error: x in /tmp/t-ffee01.o'; exit 1 |
          CHECK: a  | echo 'a.cu(3): error: x'; exit 1 | echo 'b.cu(3): error: x'; exit 1 | now: b.cu(*): error: x
          CHECK: a  | echo error: x >&2; exit 1 | echo error: x >&2; echo error: y >&2; exit 1 | now: error: y
          CHECK: a  | echo error: x >&2; exit 1 | echo error: x >&2; echo error: x >&2; exit 1 | now: error: x
          CHECK: a  | echo error: x >&2; exit 1 | echo warning: w >&2; echo error: x >&2; exit 1 |
          CHECK: a b | echo a c; echo error: x | echo a c; echo error: x; echo error: y | now: error: y
          CHECK: a  | echo test_add: error: x; exit 1 | echo test_mul: error: x; exit 1 | now: test_mul: error: x
          CHECK: a  | echo a; echo /a/opt-15: error: x >&2; exit 1 | echo a; echo /b/opt-19: error: x >&2; exit 1 |
          CHECK: a  | echo a; echo 12 got 0x3f81 >&2; exit 1 | echo a; echo 12 got 0x3f82 >&2; exit 1 | now: 12 got 0x3f82
          CHECK: a  | echo a; echo Target: sm_80 >&2; exit 1 | echo a; echo Target: sm_52 >&2; exit 1 | now: Target: sm_52
          CHECK: a  | echo Compression ratio: 2; exit 1 | echo Compression ratio: 1; exit 1 | now: Compression ratio: 1
          CHECK: a  | echo error: needs LLVM version 17; exit 1 | echo error: needs LLVM version 18; exit 1 | version 18
          CHECK: a  | printf 'error: x\\n\\0' >&2; exit 1 | printf 'error: y\\n\\0' >&2; exit 1 | now: error: y
          CHECK: kernel | seq 9 | seq 8; echo 0 | now: the input has `0`
          CHECK: one/CHECK: two | echo two; echo one | echo one | was: CHECK: two -> matches out of order
          CHECK-NOT: warning: | echo warning: x | echo warning: x; echo warning: y | `warning: y` is extra
          CHECK: all good | echo cp $0 /a/b /c/d 1 | echo cp $0 /a/b /c/d 9 | /c/d 9`
          CHECK: residual 1.000000000000000e-03 | echo residual 1.000000000000001e-03 | echo residual 1.987654321098765e-03 | 987654321098765e
          """)
  void anyOtherFailureIsARegression(
      String checks, String before, String after, @Nullable String row) {
    Workspace suite = suite().write("a.test", (CHECKED + "/" + checks).split("/(?!cc)", -1));
    List<String> rows = after(suite, before, after);
    if (row == null) {
      assertThat(rows).isEmpty();
    } else {
      assertThat(rows).startsWith("fails differently: RUN at line 1");
      assertThat(String.join("\n", rows)).contains(row);
    }
  }

  @Test
  void aChangedLineOfADiffCountsEvenIfItLooksLikeAHeading() {
    Workspace suite = suite().write("a.test", "RUN: sh %S/cc | diff -u - %S/ok").write("ok", "x");
    assertThat(after(suite, "echo -- a", "echo -- a")).isEmpty();
    assertThat(after(suite, "echo -- a", "echo -- b")).contains("now: --- b");
  }

  @ParameterizedTest
  @ValueSource(strings = {"echo arch sm_35", "kill -SEGV $$", "echo arch sm_80; echo opt O0"})
  void theSameHoldsUnderBash(String compiler) {
    Tools.require("bash");
    Workspace suite =
        new Workspace(folder)
            .withToml("external_shell = true")
            .write("a.test", CHECKED, "CHECK: arch sm_90", "CHECK: opt O2");
    Baseline baseline = Runs.baseline(Runs.record(suite.write("cc", "echo arch sm_80 opt O2")));
    assertThat(wasAndNow(baseline, Runs.record(suite))).isEmpty();
    RunResult changed = Runs.record(suite.write("cc", compiler));
    assertThat(wasAndNow(baseline, changed)).startsWith("fails differently: RUN at line 1");
    assertThat(wasAndNow(Runs.baseline(changed), Runs.record(suite))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          true  # (sh %S/cc; exit 3) | FileCheck %s
          true  # sh %S/cc | FileCheck %s || exit 4
          false # sh -c 'sh %S/cc | FileCheck %s'
          false # (sh %S/cc | FileCheck %s)
          """)
  void everyMismatchCountsWhoeverCallsFileCheck(boolean underBash, String line) {
    Tools.require("bash");
    Workspace suite =
        new Workspace(folder)
            .withToml("external_shell = " + underBash)
            .write("a.test", "RUN: " + line, "CHECK: arch sm_90", "CHECK: opt O2");
    Baseline baseline =
        Runs.baseline(Runs.record(suite.write("cc", "echo arch sm_80; echo opt O2")));
    suite.write("a.test", "A new comment.", suite.read("a.test"));
    assertThat(wasAndNow(baseline, Runs.record(suite))).isEmpty();
    assertThat(wasAndNow(baseline, Runs.record(suite.write("cc", "echo arch sm_80; echo opt O0"))))
        .contains("now: CHECK: opt O2 -> found `O0` for `O2`");
  }

  @Test
  void anErrorCountsFarDownARedirectedFile() {
    Workspace suite = suite().write("a.test", "RUN: sh %S/cc 2> %t");
    String many = "seq -f 'error: number %g' 200 >&2; ";
    assertThat(after(suite, many + "exit 1", many + "echo error: new >&2; exit 1")).isNotEmpty();
  }

  @Test
  void theEndOfALongInputCountsIfADirectiveWasSoughtThere() {
    Workspace suite = suite().write("a.test", CHECKED, "CHECK: start", "CHECK: kernel");
    String start = "seq -f %0999g 1100; echo start; echo ";
    assertThat(after(suite, start + "1", start + "1")).isEmpty();
    assertThat(after(suite, start + "1", start + "2")).anyMatch(row -> row.contains("long input"));
  }

  @Test
  void withoutPipefailAProducerIsNotBlamedButItsEndIsAFact() {
    Workspace suite =
        new Workspace(folder)
            .withToml("pipefail = false")
            .write("a.test", CHECKED, "CHECK: arch sm_90");
    assertThat(after(suite, "echo arch sm_80; exit 3", "echo arch sm_80; exit 4"))
        .contains("now: sh ended with status 4");
    assertThat(suite.runOne().diagnosis().text()).contains("sm_90").doesNotContain("status");
  }

  @Test
  void aGoldenFileIsKnownByTheLinesThatDiffer() {
    Workspace suite =
        suite().write("a.test", "RUN: sh %S/cc > %t", "RUN: diff -u %S/gold %t").write("gold", "a");
    assertThat(after(suite, "echo b", "echo b")).isEmpty();
    assertThat(after(suite, "echo b", "echo c")).endsWith("was: +b", "now: +c");
  }

  @Test
  void aMismatchCountsHoweverManyComeBeforeIt() {
    List<String> lines = new ArrayList<>(List.of(CHECKED));
    IntStream.range(0, 100).forEach(i -> lines.add("CHECK: line " + i + " says new"));
    Workspace suite = suite().write("a.test", lines.toArray(String[]::new));
    String first = "seq -f 'line %g says old' 0 98; echo line 99 says ";
    assertThat(after(suite, first + "old", first + "odd"))
        .anyMatch(row -> row.startsWith("now: 60 further facts with the checksum "));
  }

  @Test
  void aMovedCheckoutWithMovedLinesGivesTheSameBaseline() {
    List<String> texts = new ArrayList<>();
    for (String place : List.of("a", "a longer/path_2.0/b")) {
      Workspace checkout = new Workspace(folder.resolve(place));
      checkout.write("t/lit.toml", "name = 's'\nsuffixes = ['.test']");
      checkout.write(
          "cc", "echo \"$1:$(grep -n RUN \"$1\" | head -1 | cut -d: -f1):3: warning: lost $0\"");
      checkout.write(
          "t/a.test",
          "\n".repeat(place.length()) + "RUN: sh %S/../cc %s %t | FileCheck %s",
          "CHECK-NOT: a.test");
      checkout.write("t/b.test", "RUN: sh -c 'echo error: lost $0 in $TMPDIR; exit 1' %t");
      checkout.variable("COLUMNS", Integer.toString(60 + 5 * place.length()));
      texts.add(Runs.text(Runs.baseline(Runs.record(checkout, "t"))::writeTo));
    }
    assertThat(texts.get(1))
        .isEqualTo(texts.get(0))
        .contains(
            "a.test:*:3: warning: lost <source>/../cc", "error: lost <output>/b.test.tmp in <tmp>");
  }

  @Test
  void aTimeoutIsKnownByItsLine() {
    Workspace suite =
        new Workspace(folder)
            .withToml("timeout = 1")
            .write("a.test", "RUN: sh %S/cc one", "RUN: sh %S/cc two");
    Baseline baseline = Runs.baseline(Runs.record(suite.write("cc", "[ $1 = one ] || sleep 60")));
    assertThat(Runs.text(baseline::writeTo)).contains("{\"kind\": \"TIMEOUT\"}");
    assertThat(wasAndNow(baseline, Runs.record(suite.write("cc", "sleep 60"))))
        .singleElement()
        .asString()
        .startsWith("newly failing: RUN at line 1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          RUN: FileCheck %s < %s/CHECK: a/CHECK-NXET: b | it has a lint error
          RUN: no-such-compiler                         | it has no verdict
          RUN: false/RUN: no-such-compiler              | it has no verdict
          no directive                                  | it has no verdict
          RUN: FileCheck %S/empty < %s                  | FileCheck gave no verdict
          RUN: FileCheck %S/many < %S/empty --allow-empty | too many mismatches
          """)
  void aTestThatShowsNothingIsNeverAKnownFailure(String script, String reason) {
    Workspace suite =
        suite()
            .write("a.test", script.split("(?<!%S)/", -1))
            .write("empty", "")
            .write("many", "CHECK: a\n".repeat(1001));
    assertThatThrownBy(() -> Runs.baseline(Runs.record(suite))).hasMessageContaining(reason);
    RunResult run = Runs.record(suite.write("b.test", "RUN: true"));
    BaselineUpdate update = BaselineUpdate.of(Baseline.EMPTY, run);
    assertThat(update.refused()).singleElement().asString().contains(reason);
    assertThat(Runs.regressions(update.baseline(), run))
        .singleElement()
        .asString()
        .contains(reason);
  }

  @Test
  void mergedShardsGiveTheBaselineOfADirectRun() {
    Workspace suite =
        suite()
            .write("cc", "echo arch sm_80")
            .write("a.test", CHECKED, "CHECK: arch sm_90")
            .write("b.test", "XFAIL: *", "RUN: cat %t.missing")
            .write("c.test", "XFAIL: *", "RUN: true");
    List<Path> shards = new ArrayList<>();
    for (int number : List.of(1, 2)) {
      RunResult shard = Runs.record(suite, options -> options.selection().shard(number, 2));
      shards.add(Runs.save(shard, suite.path(number + ".json")));
    }
    assertThat(Runs.baseline(Runs.merge(shards))).isEqualTo(Runs.baseline(Runs.record(suite)));
  }
}
