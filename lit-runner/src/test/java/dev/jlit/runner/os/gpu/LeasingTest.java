package dev.jlit.runner.os.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.Workspace.Output;
import dev.jlit.runner.Workspace.Started;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.TestResult;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(180)
@EnabledOnOs(OS.LINUX)
class LeasingTest {
  @TempDir Path folder;

  private static void assertAllPass(RunResult run) {
    assertThat(run.tests())
        .allSatisfy(test -> assertThat(test.code()).as(test.log()).isEqualTo(ResultCode.PASS));
  }

  @ParameterizedTest(name = "external shell: {0}")
  @ValueSource(booleans = {false, true})
  void aLeaseWorksWithNotAndEnvAndInPipelines(boolean external) {
    StandInGpus gpus = new StandInGpus(folder, "9.0", "9.0");
    String both = gpus.uuid(0) + "," + gpus.uuid(1);
    TestResult result =
        gpus.workspace
            .withToml("external_shell = " + external)
            .write(
                "a.test",
                "RUN: env CUDA_VISIBLE_DEVICES=7 %{gpu} printenv CUDA_VISIBLE_DEVICES | grep -x "
                    + gpus.uuid(0),
                "RUN: %{gpu:2} env A=b printenv CUDA_VISIBLE_DEVICES | grep -x " + both,
                "RUN: not %{gpu} false && %{gpu:all} not false",
                "RUN: not --crash %{gpu} sh -c 'kill -SEGV $$'",
                "RUN: %{gpu:all} seq 100000 | %{gpu} wc -l | grep -x 100000",
                "RUN: sh -c '%{gpu} A=b printenv A CUDA_VISIBLE_DEVICES' | count 2",
                "RUN: not printenv CUDA_VISIBLE_DEVICES")
            .runOne();
    assertThat(result.code()).as(result.log()).isEqualTo(ResultCode.PASS);
    assertThat(result.log()).contains("'printenv' had GPU 0 (Card 9.0, " + gpus.uuid(0) + ") for");
  }

  @ParameterizedTest(name = "external shell: {0}")
  @ValueSource(booleans = {false, true})
  void aLeasedCommandThatNeverRanIsNoPassUnderNot(boolean external) {
    Workspace suite = new StandInGpus(folder, "9.0").workspace;
    suite.withToml("external_shell = " + external);
    suite.write("a.test", "RUN: not %{gpu} no-such-tool").write("b.test", "RUN: not %{gpu}");
    suite.write("c.test", "RUN: not %{gpu:0} false");
    assertThat(suite.run(suite.options()).tests())
        .extracting(TestResult::code)
        .containsOnly(ResultCode.UNRESOLVED);
  }

  @Test
  void twoRunsNeverHoldOneDeviceHoweverTheyNameIt() {
    StandInGpus gpus = new StandInGpus(folder, "9.0", "9.0", "9.0");
    Workspace suite = gpus.workspace.withToml().write("b/lit.local.toml", "external_shell = true");
    List<String> demands = List.of("", ":2", "", ":all");
    for (int i = 0; i < 16; i++) {
      String line = "RUN: %{gpu" + demands.get(i / 2 % 4) + "} use sleep 0.1";
      suite.write((i % 2 == 0 ? "a/" : "b/") + i + ".test", line, line);
    }
    Started byUuid = suite.start("-v", "-j4", "a");
    Started byIndex = suite.variable("CUDA_VISIBLE_DEVICES", "2,0").start("-v", "-j4", "b");
    for (Output run : List.of(byUuid.finish(), byIndex.finish())) {
      assertThat(run.out()).contains("Passed: 8 ");
    }
  }

  @Test
  void aWaitingTestHoldsUpNoOtherAndItsClockStands() {
    Workspace suite = new StandInGpus(folder, "9.0").workspace.withToml();
    suite.write("1.test", "RUN: %{gpu} use sh -c 'touch taken; await last; sleep 4'");
    suite.write("2/lit.local.toml", "timeout = 3");
    suite.write("2/a.test", "RUN: await taken", "RUN: %{gpu} use true");
    suite.write("3.test", "RUN: touch %S/last");
    RunResult run = suite.run(suite.options().workers(2));
    assertAllPass(run);
    assertThat(run.tests().get(1).timing().gpus().get(0).waited()).isGreaterThan(3);
  }

  @Test
  void aTimeoutEndsTheLease() {
    Workspace suite = new StandInGpus(folder, "9.0").workspace.withToml();
    suite.write("a/lit.local.toml", "timeout = 1").write("a/a.test", "RUN: %{gpu} sleep 600");
    suite
        .write("a/b/lit.local.toml", "external_shell = true")
        .write("a/b/a.test", "RUN: %{gpu} sleep 600");
    suite.write("z.test", "RUN: %{gpu:all} true");
    assertThat(suite.run(suite.options().workers(1)).tests())
        .extracting(TestResult::code)
        .containsExactly(ResultCode.TIMEOUT, ResultCode.TIMEOUT, ResultCode.PASS);
  }

  @Test
  void commandsShareADeviceWhereTheSuiteAllowsItButAllSharesNothing() {
    Workspace suite = new StandInGpus(folder, "9.0").workspace.withToml("commands_per_gpu = 2");
    suite.write("a.test", "RUN: %{gpu} sh -c 'touch a; await b; sleep 0.3; touch a-ends'");
    suite.write("b.test", "RUN: %{gpu} sh -c 'touch b; await a'", "RUN: %{gpu:all} ls a-ends");
    assertAllPass(suite.run(suite.options().workers(2)));
  }

  @Test
  void aKilledRunFreesItsDeviceOnceItsCommandHasEnded() throws InterruptedException {
    StandInGpus gpus = new StandInGpus(folder, "9.0");
    Workspace suite = gpus.workspace.withToml();
    suite.write("a.test", "RUN: %{gpu} sh -c 'echo $$ > pid; touch taken; exec sleep 600'");
    suite.write(
        "b.test", "RUN: touch asking", "RUN: %{gpu} sh -c '! readlink /proc/$(cat pid)/exe'");
    Started holder = suite.start("a.test");
    Workspace.await(() -> gpus.has("taken"));
    Started waiter = suite.start("-v", "b.test");
    Workspace.await(() -> waiter.err().toFile().length() > 0);
    holder.process().destroyForcibly();
    holder.finish();
    Output output = waiter.finish();
    assertThat(output.err()).contains("waiting for another run to free a GPU for s :: b.test");
    assertThat(output.status()).as(output.out()).isZero();
  }

  @Test
  void aLeaseSurvivesTheRemovalOfItsLockFile() {
    Workspace suite = new StandInGpus(folder, "9.0").workspace.withToml();
    suite.write(
        "a.test", "RUN: %{gpu} sh -c 'echo $PPID > pid; touch taken; await done; rm taken'");
    suite.write("b.test", "RUN: %{gpu} test ! -e taken");
    Output output =
        suite.scriptWithMounts(
            "mount -t tmpfs none /dev/shm",
            "jlit a.test >holder &",
            "await taken",
            "rm /dev/shm/jlit*",
            "until [ -e /dev/shm/jlit.gpu-locks ]; do sleep 0.05; done",
            "# A holder that is stopped cannot take its lease again.",
            "kill -STOP $(cat pid)",
            "rm /dev/shm/jlit*",
            "{ jlit b.test 2>waiter; touch ended; } &",
            "until [ -s waiter ] || [ -e ended ]; do sleep 0.05; done",
            "kill -CONT $(cat pid)",
            "touch done",
            "wait");
    assertThat(output.out()).as(output.err()).contains("PASS: s :: b.test");
    assertThat(suite.read("waiter")).contains("waiting for another run to free a GPU");
  }

  @Test
  void aRunThatIsStoppedLeavesTheLine() throws InterruptedException {
    StandInGpus gpus = new StandInGpus(folder, "9.0");
    Workspace suite = gpus.workspace.withToml();
    suite.write("a.test", "RUN: %{gpu} sh -c 'touch taken; await done'", "RUN: %{gpu} true");
    suite.write("b/lit.local.toml", "external_shell = true").write("b/1.test", "RUN: %{gpu} true");
    suite
        .write("b/c/lit.local.toml", "external_shell = false")
        .write("b/c/2.test", "RUN: %{gpu} true");
    Started holder = suite.start("a.test");
    Workspace.await(() -> gpus.has("taken"));
    assertThat(suite.jlit("--max-time=1", "b").out()).containsPattern("Skipped: 2 ");
    suite.write("done", "");
    assertThat(holder.finish().status()).isZero();
  }
}
