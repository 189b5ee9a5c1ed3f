package dev.jlit.runner.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.result.GateResult;
import dev.jlit.runner.run.ReportFormat;
import dev.jlit.runner.run.RunListener;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.run.Target;
import dev.jlit.runner.run.TestRun;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The script {@code cc} stands for the compiler, and knows by {@code $n} how often it has run. */
class SecondRunsTest {
  private static final Path BASELINE = Path.of("baseline.json");

  private final List<String> said = new ArrayList<>();
  private Workspace suite;

  @BeforeEach
  void writeSuite(@TempDir Path folder) {
    suite = new Workspace(folder).withToml().write("a.test", "RUN: sh %S/cc %S/runs");
  }

  private List<String> run(String compiler, Consumer<RunOptions> settings) {
    suite
        .write("runs", new byte[0])
        .write("cc", "echo >> \"$1\"; n=$(($(wc -l < \"$1\")))", compiler);
    RunOptions options = suite.options();
    settings.accept(options);
    try (TestRun run =
        TestRun.discover(
            List.of(Target.of(Path.of("."))), options, message -> said.add(message.text()))) {
      GateResult gate = run.execute(run.selected(), RunListener.NONE).gate();
      return gate == null ? List.of() : gate.regressions();
    }
  }

  private void accept(String compiler) {
    run(compiler, options -> options.reporting().writeBaseline(BASELINE));
  }

  private List<String> gate(String compiler) {
    return run(compiler, options -> options.reporting().baseline(BASELINE));
  }

  private int runs() {
    return suite.read("runs").length();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          true   | false               | was PASS, is FAIL (steady)
          true   | [ $n = 2 ]          | was PASS, is FAIL (flaky: a second, cold run was PASS)
          exit 3 | exit $((n + 1))     | (flaky: a second, cold run failed as the baseline says)
          exit 3 | echo at $n; exit 3  | fails differently: RUN at line 1 (steady)
          """)
  void aRegressionRunsOnceMoreAndStopsTheGateEitherWay(String before, String after, String words) {
    accept(before);
    assertThat(gate(after)).singleElement().asString().endsWith(words);
    assertThat(runs()).isEqualTo(2);
  }

  @Test
  void aKnownFailureAndAPlainRunsFailureRunOnce() {
    accept("false");
    assertThat(gate("false")).isEmpty();
    assertThat(runs()).isOne();
    run("false", options -> options.reporting().report(ReportFormat.JSON, Path.of("o.json")));
    assertThat(runs()).isOne();
  }

  @Test
  void onlyWordsThatVariedWhenTheBaselineWasWrittenAreNoise() {
    accept("echo error: node 0x55d${n}0 of width 8; exit 1");
    assertThat(said).anyMatch(line -> line.endsWith("vary from run to run: 1"));
    assertThat(gate("echo error: node 0x7f330 of width 8; exit 1")).isEmpty();
    assertThat(gate("echo error: node null of width 8; exit 1")).hasSize(1);
    assertThat(gate("echo error: node 0x7f330 of width 1$n; exit 1")).hasSize(1);
  }

  @Test
  void noiseIsLeftOutBehindAnyNumberOfFacts() {
    accept("seq 100; echo took $n ms; exit 1");
    assertThat(gate("seq 100; echo took 77 ms; exit 1")).isEmpty();
    assertThat(gate("seq 99; echo 0; echo took 77 ms; exit 1")).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"exit $n", "[ $n = 2 ]", "echo error: $(seq $n); exit 1"})
  void aFailureThatChangesIsRecordedAsItFirstWasWithAWarning(String compiler) {
    accept(compiler);
    assertThat(said).anyMatch(line -> line.contains("a.test did not fail in the same way twice"));
    assertThat(suite.read("baseline.json")).doesNotContain("<varies");
  }

  @Test
  void tighteningABaselineNeverMakesNoiseOfAKnownWord() {
    accept("echo error: width 1; exit 1");
    String before = suite.read("baseline.json");
    run(
        "echo error: width $n; exit 1",
        options -> options.reporting().baseline(BASELINE).writeBaseline(BASELINE));
    assertThat(suite.read("baseline.json")).isEqualTo(before);
  }

  @Test
  void aShardsResultsCarryItsNoiseToTheMergedBaseline() {
    run(
        "echo error: node $n; exit 1",
        options ->
            options.keepGoing(true).reporting().report(ReportFormat.JSON, Path.of("o.json")));
    suite.jlit("merge", "o.json", "--write-baseline", "baseline.json");
    assertThat(gate("echo error: node 9; exit 1")).isEmpty();
  }
}
