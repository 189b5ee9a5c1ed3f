package dev.jlit.runner.os.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.TestResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs(OS.LINUX)
class FindingDevicesTest {
  @TempDir Path folder;

  private static List<ResultCode> codes(Workspace suite) {
    return suite.run(suite.options()).tests().stream().map(TestResult::code).toList();
  }

  private static void assertPasses(Workspace suite) {
    TestResult result = suite.runOne();
    assertThat(result.code()).as(result.log()).isEqualTo(ResultCode.PASS);
  }

  @Test
  void nothingIsProbedUnlessATestAsks() {
    StandInGpus gpus = new StandInGpus(folder, "9.0");
    assertPasses(gpus.workspace.withToml().write("a.test", "UNSUPPORTED: amdgpu", "RUN: true"));
    assertThat(gpus.has("probed")).isFalse();
    assertPasses(gpus.workspace.write("a.test", "RUN: %if sm_90 %{ true %} %else %{ false %}"));
    assertThat(gpus.has("probed")).isTrue();
  }

  @Test
  void aToolThatHangsDoesNotKeepAStoppedRunGoing() {
    StandInGpus gpus = new StandInGpus(folder);
    gpus.program("nvidia-smi", "exec sleep 600");
    Workspace suite = gpus.workspace.withToml().write("a.test", "RUN: %{gpu} true");
    TestResult result = suite.run(suite.options().maxSeconds(1)).tests().get(0);
    assertThat(result.code()).isEqualTo(ResultCode.SKIPPED);
    assertThat(result.note()).doesNotContain("no answer");
  }

  @Test
  void aSuitesOwnFeatureAndSubstitutionWin() {
    StandInGpus gpus = new StandInGpus(folder, "9.0");
    Workspace suite =
        gpus.workspace.withToml("[params]", "gpu = 'gfx906'", "[features]", "gpu = false");
    assertPasses(suite.write("a.test", "UNSUPPORTED: gpu", "RUN: echo %{gpu} | grep -x gfx906"));
    assertThat(gpus.has("probed")).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-1", "NoDevFiles", "5,0"})
  void withEveryDeviceHiddenATestIsUnsupportedEvenUnderNotAndXfail(String visible) {
    Workspace suite = new StandInGpus(folder, "9.0").workspace.withToml();
    suite
        .variable("CUDA_VISIBLE_DEVICES", visible)
        .write("a.test", "XFAIL: *", "RUN: not %{gpu} false");
    TestResult result = suite.runOne();
    assertThat(result.code()).isEqualTo(ResultCode.UNSUPPORTED);
    assertThat(result.note())
        .contains("CUDA_VISIBLE_DEVICES='" + visible + "' leaves none visible");
  }

  @Test
  void aTestGetsADeviceThatMeetsItsConditions() {
    StandInGpus gpus = new StandInGpus(folder, "8.0", "9.0");
    Workspace suite = gpus.workspace.withToml("requires = ['nvidia-gpu']");
    String second = "RUN: %{gpu} printenv CUDA_VISIBLE_DEVICES | grep -x " + gpus.uuid(1);
    suite
        .write("a.test", "REQUIRES: gpu, sm_90", second)
        .write("b.test", "UNSUPPORTED: sm_{{8.}}", second);
    suite
        .write("c.test", "REQUIRES: sm_90", "RUN: %{gpu:2} true")
        .write("d.test", "REQUIRES: amd-gpu", "RUN: true");
    assertThat(codes(suite))
        .containsExactly(
            ResultCode.PASS, ResultCode.PASS, ResultCode.UNSUPPORTED, ResultCode.UNSUPPORTED);
  }

  @Test
  void anIndexAmongDifferentCardsNeedsTheOrderOfTheBus() {
    Workspace suite = new StandInGpus(folder, "8.0", "9.0").workspace.withToml();
    suite
        .variable("CUDA_VISIBLE_DEVICES", "1")
        .write("a.test", "REQUIRES: sm_90", "RUN: %{gpu} true");
    TestResult result = suite.runOne();
    assertThat(result.code()).isEqualTo(ResultCode.UNRESOLVED);
    assertThat(result.note()).contains("set CUDA_DEVICE_ORDER=PCI_BUS_ID");
    assertPasses(suite.variable("CUDA_DEVICE_ORDER", "PCI_BUS_ID"));
  }

  @Test
  void hipsVariableCountsWithinRocrs() {
    StandInGpus gpus = new StandInGpus(folder);
    String agent = "printf 'Agent %d\\n  Name: %s\\n  Uuid: %s\\n  Device Type: %s\\n'";
    gpus.program(
        "rocminfo",
        "[ -z \"$ROCR_VISIBLE_DEVICES\" ] || exit 1",
        agent.formatted(1, "EPYC", "CPU-XX", "CPU"),
        agent.formatted(2, "gfx906", gpus.uuid(0), "GPU"),
        agent.formatted(3, "gfx908", gpus.uuid(1), "GPU"),
        agent.formatted(4, "gfx90a", gpus.uuid(2), "GPU"));
    Workspace suite = gpus.workspace.withToml().variable("HIP_VISIBLE_DEVICES", "1");
    suite.variable("ROCR_VISIBLE_DEVICES", gpus.uuid(1) + ",2");
    assertPasses(
        suite.write(
            "a.test",
            "REQUIRES: amd-gpu, gfx90a, !gfx908",
            "RUN: %{gpu} sh -c 'test $ROCR_VISIBLE_DEVICES/$HIP_VISIBLE_DEVICES = 2/0'"));
  }

  @Test
  void aPythonSuiteKeepsLitsFeaturesUntilItOptsIn() {
    Workspace suite = new StandInGpus(folder, "9.0").workspace.withPython();
    suite.write("a.test", "REQUIRES: gpu", "RUN: true");
    suite.write("b.test", "REQUIRES: sm_90", "RUN: %{gpu} use true");
    assertThat(codes(suite)).containsExactly(ResultCode.UNSUPPORTED, ResultCode.PASS);
    assertThat(codes(suite.withPython("config.commands_per_gpu = 1")))
        .containsOnly(ResultCode.PASS);
  }

  @Test
  void aFormatWrittenInPythonLeasesToo() {
    Workspace suite = new StandInGpus(folder, "9.0").workspace;
    suite.withPython(
        "class Own(lit.formats.ShTest):",
        "    def execute(self, test, lit_config):",
        "        return super().execute(test, lit_config)",
        "config.test_format = Own()");
    suite.write("a.test", "RUN: %{gpu} use true").write("b.test", "RUN: %{gpu:2} true");
    assertThat(codes(suite)).containsExactly(ResultCode.PASS, ResultCode.UNSUPPORTED);
  }

  @Test
  void aToolThatCannotBeRunIsNoSignThatThereIsNoGpu(@TempDir Path machine) throws IOException {
    StandInGpus gpus = new StandInGpus(machine);
    gpus.workspace
        .variable("PATH", machine + "/bin")
        .withToml()
        .write("a.test", "RUN: %{gpu} true");
    Path tool = gpus.workspace.path("bin/nvidia-smi");
    assertThat(gpus.codes()).containsExactly(ResultCode.UNSUPPORTED);
    assertThat(tool.toFile().setExecutable(false, false)).isTrue();
    assertThat(gpus.codes()).containsExactly(ResultCode.UNRESOLVED);
    Files.delete(tool);
    Files.createSymbolicLink(tool, Path.of("gone"));
    assertThat(gpus.workspace.runOne().note()).contains("nvidia-smi cannot be run");
  }
}
