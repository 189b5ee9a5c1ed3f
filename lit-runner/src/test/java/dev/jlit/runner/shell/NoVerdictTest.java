package dev.jlit.runner.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.jlit.runner.Tools;
import dev.jlit.runner.Workspace;
import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.result.Negation;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.Termination;
import dev.jlit.runner.result.TestResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What neither succeeded nor failed can never be made into a pass. */
class NoVerdictTest {
  @TempDir Path folder;
  private Workspace suite;

  @BeforeEach
  void writeSuite() {
    suite = new Workspace(folder).withToml().write("same", "one");
    program("no-interpreter", "#!/no/such/interpreter");
    program("no-env-interpreter", "#!/usr/bin/env no-such-interpreter");
    program(
        "no-library",
        "#!/bin/sh",
        "echo \"$0: error while loading shared libraries: libx.so\" >&2",
        "exit 127");
    program("foreign", "\u007fELF\2\1\1\0\0\0(\0");
    program("crash", "#!/bin/sh", "kill -SEGV $$");
    program("exit", "#!/bin/sh", "exit $1");
  }

  private void program(String name, String... lines) {
    suite.write(name, lines).path(name).toFile().setExecutable(true);
  }

  private TestResult run(String... lines) {
    return suite.write("a.test", lines).runOne();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "no-such-tool",
        "timeout 5 no-such-tool",
        "nice no-such-tool 2>&1 | cat",
        "xargs no-such-tool < %S/same",
        "%S/no-interpreter",
        "%S/no-env-interpreter",
        "%S/no-library 2>&1 | cat",
        "%S/no-library 2> %t",
        "%S/foreign",
        "%S/same",
        "diff --no-such-flag %S/same %S/same",
        "cat -Z %S/same",
        "count many",
        "split-file --bogus %s %t",
        "rm -Z %t"
      })
  void aCommandThatNeverRanIsUnresolvedWhereAFailureWouldPass(String command) {
    assertThat(run("RUN: " + command).code()).isEqualTo(ResultCode.FAIL);
    assertThat(run("RUN: " + command + " || true").code()).isEqualTo(ResultCode.FAIL);
    for (String lead : List.of("RUN: not ", "RUN: ! ", "XFAIL: *\nRUN: ")) {
      TestResult result = run(lead + command);
      assertThat(result.code()).as(result.log()).isEqualTo(ResultCode.UNRESOLVED);
      assertThat(result.note()).isNotBlank();
    }
  }

  @Test
  void status127CannotBeNegatedOnceItsCauseHasBeenThrownAway() {
    assertThat(run("RUN: not sh -c no-such-tool 2>/dev/null").code())
        .isEqualTo(ResultCode.UNRESOLVED);
  }

  @Test
  void aFullDiskIsNoFailureOfTheCommand() {
    assumeTrue(Files.exists(Path.of("/dev/full")));
    assertThat(run("RUN: not cat %S/same > /dev/full").code()).isEqualTo(ResultCode.UNRESOLVED);
    assertThat(run("RUN: not diff %s %S/same > /dev/full").code()).isEqualTo(ResultCode.UNRESOLVED);
    assertThat(run("RUN: not cat %S/missing", "RUN: not cat %S").code()).isEqualTo(ResultCode.PASS);
  }

  @Test
  void aRetryDoesNotMakeUpForACommandThatNeverRan() {
    TestResult result = run("ALLOW_RETRIES: 2", "RUN: %S/late 0");
    assertThat(result.code()).isEqualTo(ResultCode.FAIL);
    assertThat(result.attempts()).hasSize(1);
  }

  @Test
  void aCrashIsNoExitWhenTheTestEmptiesItsTemporaryFolder() {
    program("tidy-crash", "#!/bin/sh", "rm -rf \"$TMPDIR\"", "kill -SEGV $$");
    assertThat(run("RUN: not %S/tidy-crash").code().isFailure()).isTrue();
    assertThat(suite.jlitWithoutJna("a.test").out()).contains("UNRESOLVED: s :: a.test");
    assertThat(
            run(
                    "RUN: sh -c 'rm -rf \"$TMPDIR\"'",
                    "RUN: not --crash %S/crash | cat",
                    "RUN: not %S/exit 139")
                .code())
        .isEqualTo(ResultCode.PASS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"dash", "bash", "busybox"})
  void notTellsACrashFromAnExitWhateverShIs(String shell) throws Exception {
    Path binary = Tools.require(shell).toRealPath();
    assumeTrue(
        new ProcessBuilder(Tools.require("unshare").toString(), "--mount", "true").start().waitFor()
            == 0,
        "needs the right to mount");
    suite
        .write("crash.test", "RUN: not %S/crash")
        .write("broken.test", "RUN: not %S/no-interpreter")
        .write(
            "passes.test",
            "RUN: not --crash %S/crash",
            "RUN: not %S/exit 139",
            "RUN: not %S/exit 127",
            "RUN: not %S/exit 126",
            "RUN: not %S/exit 255");
    List<String> argv =
        new ArrayList<>(
            List.of(
                "unshare",
                "--mount",
                "/bin/sh",
                "-c",
                "mount --bind \"$0\" \"$(readlink -f /bin/sh)\" && exec \"$@\"",
                binary.toString()));
    argv.addAll(Workspace.commandWithout("jna"));
    argv.add(folder.toString());
    Process jlit = new ProcessBuilder(argv).redirectErrorStream(true).start();
    assertThat(new String(jlit.getInputStream().readAllBytes(), UTF_8))
        .contains(
            "FAIL: s :: crash.test", "UNRESOLVED: s :: broken.test", "PASS: s :: passes.test");
  }

  @Test
  void theTraceSaysWhatEachCommandWasAndWhichPipelineDecided() {
    RunLineResult line =
        run("RUN: %S/exit 3 ; env A=1 cat %S/same | not %S/exit 0 < %s").runLines().get(0);
    assertThat(line.pipelines()).hasSize(2);
    CommandResult cat = line.decider().commands().get(0);
    assertThat(cat.program()).isEqualTo("cat");
    assertThat(cat.output().piped()).isEqualTo("one\n");
    assertThat(cat.filesRead()).singleElement().asString().endsWith("same");
    assertThat(line.culprits())
        .singleElement()
        .satisfies(
            culprit -> {
              assertThat(culprit.negations()).containsExactly(Negation.NOT);
              assertThat(culprit.termination()).isEqualTo(new Termination.Exited(0));
            });
  }
}
