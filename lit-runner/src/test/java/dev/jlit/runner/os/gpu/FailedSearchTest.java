package dev.jlit.runner.os.gpu;

import static dev.jlit.runner.result.ResultCode.PASS;
import static dev.jlit.runner.result.ResultCode.UNRESOLVED;
import static dev.jlit.runner.result.ResultCode.UNSUPPORTED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.Workspace.Output;
import dev.jlit.runner.result.TestResult;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A tool that failed is not a tool that found nothing. */
@EnabledOnOs(OS.LINUX)
class FailedSearchTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
    nvidia-smi => echo Driver/library version mismatch; exit 18 => version mismatch
    nvidia-smi => echo "0, GPU-1, 9.0, Card"; echo Unable to determine the handle => the handle
    nvidia-smi => echo GPU0: Unknown Error >&2; echo No devices were found; exit 6 => Unknown Error
    nvidia-smi => kill -SEGV $$ => exited with 139
    nvidia-smi => true => printed nothing
    rocminfo => echo ROCk module is loaded; echo /dev/kfd: Permission denied; exit 1 => denied
    rocminfo => echo hsa api call failure => hsa api
    """)
  void everyTestThatNeedsADeviceGetsNoVerdictAndTheToolsWords(
      String tool, String script, String words) {
    StandInGpus gpus = new StandInGpus(folder);
    gpus.program(tool, script);
    Workspace suite = gpus.workspace.withToml("[features]", "any = { requires = ['gpu'] }");
    suite
        .write("a.test", "XFAIL: *", "RUN: not %{gpu} true")
        .write("b.test", "REQUIRES: gpu", "RUN: true")
        .write("c.test", "UNSUPPORTED: {{sm_70|gfx906}}", "RUN: true")
        .write("d.test", "XFAIL: gpu", "RUN: false")
        .write("e.test", "RUN: %if gpu %{ false %} %else %{ true %}")
        .write("f.test", "REQUIRES: any", "RUN: true")
        .write("g/lit.local.toml", "requires = ['gpu']")
        .write("g/a.test", "RUN: true")
        .write("y.test", "RUN: true")
        .write("z.test", "REQUIRES: gpu, system-windows", "RUN: %{gpu} true");
    List<TestResult> tests = suite.run(suite.options()).tests();
    assertThat(tests.subList(0, 7))
        .allSatisfy(
            test -> {
              assertThat(test.code()).as(test.id().path()).isEqualTo(UNRESOLVED);
              assertThat(test.note()).contains(tool, words);
            });
    assertThat(tests.subList(7, 9)).extracting(TestResult::code).containsExactly(PASS, UNSUPPORTED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
    nvidia-smi => 6 => No devices were found
    nvidia-smi => 9 => NVIDIA-SMI has failed because it couldn't communicate with the NVIDIA driver.
    rocminfo => 1 => Unable to open /dev/kfd read-write: No such file or directory
    """)
  void aToolsOwnWordsForNoneMakeATestUnsupported(String tool, int status, String words) {
    StandInGpus gpus = new StandInGpus(folder);
    gpus.program(tool, "echo \"" + words + "\"", "exit " + status);
    TestResult result = gpus.workspace.withToml().write("a.test", "RUN: %{gpu} true").runOne();
    assertThat(result.code()).isEqualTo(UNSUPPORTED);
    assertThat(result.note()).contains(words);
  }

  @Test
  void theSummaryCountsTheTestsThatLackAGpuAlsoAfterAMerge() {
    Workspace suite = new StandInGpus(folder).workspace.withToml();
    suite
        .write("a.test", "RUN: %{gpu} true")
        .write("b.test", "REQUIRES: sm_80+", "RUN: true")
        .write("c/lit.local.toml", "requires = ['nvidia-gpu']")
        .write("c/a.test", "RUN: true")
        .write("y.test", "RUN: true")
        .write("z.test", "REQUIRES: gpu, system-windows", "RUN: true");
    for (Output run : List.of(suite.jlit("-o", "r.json", "."), suite.jlit("merge", "r.json"))) {
      assertThat(run.status()).as(run.err()).isZero();
      assertThat(run.out())
          .containsPattern("3 tests are unsupported for lack of a .*No devices were found");
    }
  }

  @Test
  void oneVendorsFailureSparesTheTestsThatWouldNotGetItsDevices() {
    StandInGpus gpus = new StandInGpus(folder, "9.0");
    Workspace suite = gpus.workspace.withToml();
    suite
        .write("a.test", "RUN: %{gpu} true")
        .write("b.test", "REQUIRES: amd-gpu", "RUN: %{gpu} true")
        .write("c.test", "REQUIRES: sm_70", "RUN: %{gpu} true");
    gpus.program("rocminfo", "exit 1");
    assertThat(gpus.codes()).containsExactly(PASS, UNRESOLVED, UNSUPPORTED);
    gpus.program("nvidia-smi", "exit 18");
    gpus.program("rocminfo", StandInGpus.agent(1, "gfx90a", gpus.uuid(0)));
    assertThat(gpus.codes()).containsExactly(UNRESOLVED, PASS, UNRESOLVED);
  }

  @Test
  void aFailureDoesNotMatterWhereEveryDeviceIsHidden() {
    StandInGpus gpus = new StandInGpus(folder);
    gpus.program("nvidia-smi", "exit 18");
    gpus.workspace.withToml().write("a.test", "RUN: %{gpu} true");
    gpus.workspace.variable("CUDA_VISIBLE_DEVICES", "");
    assertThat(gpus.codes()).containsExactly(UNSUPPORTED);
  }

  @Test
  void aFormatWrittenInPythonGetsNoVerdictEither() {
    StandInGpus gpus = new StandInGpus(folder);
    gpus.program("nvidia-smi", "exit 18");
    gpus.workspace.withPython(
        "class Own(lit.formats.ShTest):",
        "    def execute(self, test, lit_config):",
        "        return super().execute(test, lit_config)",
        "config.test_format = Own()");
    gpus.workspace.write("a.test", "RUN: %{gpu} true");
    assertThat(gpus.codes()).containsExactly(UNRESOLVED);
  }
}
