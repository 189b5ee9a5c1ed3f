package dev.jlit.runner.os.warm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.os.process.Launch;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.Termination;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** What a program that is spawned through JNA sees, compared with one that the JDK starts. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class SpawnTest extends WithFakeTool {
  @Test
  void aProgramSeesTheSameAsWhenTheJdkStartsIt() throws Exception {
    starter.environment.put("ODD NAME", "a=b");
    starter.folder = Files.createDirectory(folder.resolve("other folder"));
    String[] words = {"describe", "", "two words", "'$x'", "é".repeat(20_000)};

    Starter.Ran spawned = starter.runSpawned(words);

    assertThat(spawned.stdout()).contains("argument 3: [two words]").doesNotContain("descriptor 3");
    assertThat(spawned.stdout().lines().sorted().toList())
        .isEqualTo(starter.runCold(words).stdout().lines().sorted().toList());
  }

  @Test
  void aSignalIsToldFromAnExitStatusOnlyWhenThatIsAskedAndWithNoShell() {
    assertThat(starter.runSpawned("raise", "15").end()).isEqualTo(new Termination.Exited(143));
    starter.signals = Launch.SignalWatch.TOLD_APART;
    assertThat(starter.runSpawned("raise", "15").end()).isEqualTo(new Termination.Killed(15));
    assertThat(starter.runSpawned("exit", "143").end()).isEqualTo(new Termination.Exited(143));
    starter.program = Path.of("/bin/sh");
    assertThat(starter.runSpawned("-c", "echo $PPID").stdout())
        .isEqualTo(ProcessHandle.current().pid() + "\n");
  }

  @Test
  void evenTheShortestRunKnowsEveryStatusUnderNot() {
    Workspace suite = new Workspace(folder).withToml();
    suite.write("a.test", "RUN: not sh -c 'exit 141'", "RUN: not sh -c 'exit 130'");
    assertThat(suite.runOne().code()).isEqualTo(ResultCode.PASS);
    suite.write("a.test", "RUN: not sh -c 'rm -r \"$TMPDIR\"; kill -PIPE $$'");
    assertThat(suite.runOne().code()).isEqualTo(ResultCode.FAIL);
  }

  @Test
  void noSignalIsBlockedAndGlibcsOwnAreNotIgnored() {
    starter.program = Path.of("/bin/cat");
    assertThat(starter.runSpawned("/proc/self/status").stdout())
        .containsPattern("SigBlk:\t0{16}\n")
        .containsPattern("SigIgn:\t0{9}.{7}\n");
  }

  @Test
  void aScriptWithoutAnInterpreterRunsOnceUnderSh() throws Exception {
    starter.program = Files.writeString(folder.resolve("bare"), "echo ran >>log; echo said");
    starter.program.toFile().setExecutable(true);

    assertThat(starter.runSpawned().stdout()).isEqualTo("said\n");
    assertThat(folder.resolve("log")).hasContent("ran");
  }

  @Test
  void aProgramThatCannotStartGivesNoVerdictUnderNot() throws Exception {
    starter.program = Files.writeString(folder.resolve("lost"), "#!/no/such/interpreter\n");
    starter.program.toFile().setExecutable(true);

    assertThatThrownBy(starter::runSpawned).hasMessageContaining("No such file");
    starter.signals = Launch.SignalWatch.TOLD_APART;
    assertThat(starter.runSpawned().end()).isInstanceOf(Termination.Undecided.class);
  }

  @Test
  void aLongRunLosesNoOutputAndKeepsNoDescriptor() {
    String late = "RUN: sh -c '(sleep 0.2; echo late) &' | FileCheck %s\nCHECK: late";
    String count = "RUN: sh -c 'ls -l /proc/$PPID/fd | grep -c -e pipe: -e pidfd' > %t.";
    Workspace.Output output =
        new Workspace(folder)
            .withToml()
            .write(
                "a.test",
                "RUN: true\n".repeat(50) + count + "before",
                "RUN: seq 300000 | sort -n | tail -n +1 | count 300000",
                "RUN: seq 300000 | head -n 1 | count 1",
                "RUN: not sh -c 'echo no >&2; exit 1' 2>&1 | count 1\n".repeat(20) + late,
                count + "after",
                "RUN: sh -c 'test $(cat %t.after) -le $(($(cat %t.before) + 5))'")
            .jlit("-v", ".");

    assertThat(output.status()).as(output.out()).isZero();
  }

  @Test
  void aTimeoutEndsASpawnedProgramItsOrphansAndTheWaitForTheirOutput() {
    String orphan = tool.program() + " orphan";
    Workspace.Output output =
        new Workspace(folder)
            .withToml()
            .write("runs.test", "RUN: true\n".repeat(50) + "RUN: " + orphan)
            .write(
                "left.test", "RUN: true\n".repeat(50) + "RUN: sh -c '" + orphan + " &' | count 0")
            .jlit("--timeout=2", "--cold-start", "-j2", ".");

    assertThat(output.out()).contains("TIMEOUT: s :: runs.test", "TIMEOUT: s :: left.test");
    assertThat(ProcessHandle.allProcesses().map(process -> process.info().command().orElse("")))
        .doesNotContain(tool.program().toString());
  }

  @Test
  void statusesSurviveAParentThatIgnoresSigchld() {
    Workspace suite = new Workspace(folder).withToml();
    for (int i = 0; i < 50; i++) {
      suite.write(i + ".test", "RUN: true", "RUN: not false");
    }

    Workspace.Output output = suite.script("env --ignore-signal=CHLD \"${JLIT[@]}\" -v .");

    assertThat(output.status()).as(output.out()).isZero();
  }
}
