package dev.jlit.runner.os.gpu;

import static dev.jlit.runner.result.ResultCode.FAIL;
import static dev.jlit.runner.result.ResultCode.PASS;
import static dev.jlit.runner.result.ResultCode.UNRESOLVED;
import static dev.jlit.runner.result.ResultCode.UNSUPPORTED;
import static dev.jlit.runner.result.ResultCode.XFAIL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
@EnabledOnOs(OS.LINUX)
class KindsOfDevicesTest {
  private static final String GETS = "%{gpu} printenv CUDA_VISIBLE_DEVICES | grep -x ";

  @TempDir Path folder;

  @Test
  void conditionsHoldForWhicheverCardACommandGets() {
    StandInGpus gpus = new StandInGpus(folder, "9.0", "7.0");
    Workspace suite = gpus.workspace.withToml();
    // The first card stays taken until each test has begun, so that the second would be at hand.
    suite.write(
        "0.test", "REQUIRES: sm_90", "RUN: %{gpu} sh -c 'touch taken; await a; await b; await c'");
    String byCard = "%if sm_70 %{" + gpus.uuid(1) + "%} %else %{" + gpus.uuid(0) + "%}";
    suite
        .write("a.test", "RUN: await taken && touch a", "RUN: " + GETS + byCard)
        .write("b.test", "XFAIL: sm_70", "RUN: await taken && touch b", "RUN: %{gpu} false")
        .write(
            "c.test", "XFAIL: sm_90", "RUN: await taken && touch c", "RUN: " + GETS + gpus.uuid(1))
        .write("d.test", "XFAIL: sm_70", "RUN: %{gpu:2} false")
        .write("e.test", "XFAIL: sm_70+", "RUN: %{gpu:2} false")
        .write("f.test", "RUN: %if sm_70 %{" + GETS + gpus.uuid(1) + "%} %else %{ false %}");
    assertThat(suite.run(suite.options().workers(4)).tests())
        .extracting(test -> test.code())
        .containsExactly(PASS, PASS, FAIL, XFAIL, UNSUPPORTED, XFAIL, PASS);
  }

  @Test
  void aFoldersConditionsAndAConfigsFeaturesChooseTheCardToo() {
    StandInGpus gpus = new StandInGpus(folder, "7.0", "9.0");
    String second = "RUN: " + GETS + gpus.uuid(1);
    gpus.workspace
        .withToml("[features]", "hopper = { requires = ['sm_90'] }")
        .write("a.test", "REQUIRES: hopper", second)
        .write("b/lit.local.toml", "requires = ['sm_80+']")
        .write("b/a.test", second)
        .write("c/lit.local.toml", "unsupported = ['sm_70']")
        .write("c/a.test", second)
        .write("d/lit.local.toml", "unsupported = ['hopper']")
        .write("d/a.test", "RUN: " + GETS + gpus.uuid(0));
    assertThat(gpus.codes()).hasSize(4).containsOnly(PASS);
  }

  @Test
  void aPlusTakesLaterArchitecturesAndNoRegexMatchesIt() {
    StandInGpus gpus = new StandInGpus(folder, "10.0");
    gpus.workspace
        .withToml()
        .write("a.test", "REQUIRES: sm_80+, sm_100+", "UNSUPPORTED: sm_{{8.*}}", "RUN: true")
        .write("b.test", "REQUIRES: sm_101+", "RUN: true");
    assertThat(gpus.codes()).containsExactly(PASS, UNSUPPORTED);
  }

  @Test
  void anOldDriversCardIsUsedAndItsArchitectureIsNotGuessed() {
    StandInGpus gpus = new StandInGpus(folder);
    gpus.program(
        "nvidia-smi",
        "case $1 in *compute_cap*) echo 'Field \"compute_cap\" is not valid'; exit 2 ;; esac",
        "echo '0, " + gpus.uuid(0) + ", Tesla K80'");
    gpus.workspace
        .withToml()
        .write(
            "a.test", "REQUIRES: nvidia-gpu", "UNSUPPORTED: gfx906", "RUN: " + GETS + gpus.uuid(0))
        .write("b.test", "REQUIRES: sm_37", "RUN: %{gpu} true");
    assertThat(gpus.codes()).containsExactly(PASS, UNRESOLVED);
    gpus.workspace.withToml("[features]", "sm_37 = true");
    assertThat(gpus.codes()).containsExactly(PASS, PASS);
  }

  @Test
  void aJetsonIsShownByItsIndex() {
    StandInGpus gpus = new StandInGpus(folder);
    gpus.program("nvidia-smi", "echo '0, " + gpus.uuid(0).substring(4) + ", 8.7, Orin (nvgpu)'");
    gpus.workspace.withToml().write("a.test", "REQUIRES: sm_87", "RUN: " + GETS + "0");
    assertThat(gpus.codes()).containsExactly(PASS);
  }

  @Test
  void aDividedCardIsLeasedBySlice() {
    StandInGpus gpus = new StandInGpus(folder);
    String slice = "MIG-" + gpus.uuid(1).substring(4);
    gpus.program(
        "nvidia-smi",
        "if [ $1 = -L ]; then",
        "  echo 'GPU 0: Old (UUID: " + gpus.uuid(0) + ")'",
        "  echo 'GPU 1: New (UUID: " + gpus.uuid(1) + ")'",
        "  for n in 0 1; do echo \"  MIG 3g.40gb  Device  $n: (UUID: " + slice + "$n)\"; done",
        "else",
        "  echo '0, " + gpus.uuid(0) + ", 7.0, Old'; echo '1, " + gpus.uuid(1) + ", 9.0, New'",
        "fi");
    gpus.workspace
        .withToml()
        .write("a.test", "REQUIRES: sm_90", "RUN: " + GETS + slice + "[01]")
        .write(
            "b.test",
            "RUN: %{gpu:all} printenv CUDA_VISIBLE_DEVICES | grep -x "
                + String.join(",", gpus.uuid(0), slice + "0", slice + "1"));
    assertThat(gpus.codes()).containsExactly(PASS, PASS);
    gpus.workspace.variable("CUDA_VISIBLE_DEVICES", slice + "1");
    assertThat(gpus.codes()).containsExactly(PASS, FAIL);
  }

  @Test
  void partitionsThatShareAUuidAreDevicesOfTheirOwn() {
    StandInGpus gpus = new StandInGpus(folder);
    gpus.program(
        "rocminfo",
        StandInGpus.agent(1, "gfx942", gpus.uuid(0)),
        StandInGpus.agent(2, "gfx942", gpus.uuid(0)),
        StandInGpus.agent(3, "gfx942", gpus.uuid(0)));
    gpus.workspace
        .withToml()
        .write("a.test", "RUN: %{gpu:3} printenv ROCR_VISIBLE_DEVICES | grep -x 0,1,2");
    assertThat(gpus.codes()).containsExactly(PASS);
  }
}
