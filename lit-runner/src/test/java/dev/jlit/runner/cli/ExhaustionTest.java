package dev.jlit.runner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.jlit.runner.Tools;
import dev.jlit.runner.Workspace;
import dev.jlit.runner.Workspace.Output;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.AbstractMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExhaustionTest {
  private Workspace suite;

  @BeforeEach
  void makeWorkspace(@TempDir Path folder) {
    suite = new Workspace(folder);
  }

  @Test
  void aSoftLimitIsRaisedOnlyAsFarAsTheWorkersNeed() {
    writeSlowPipelines();
    suite.write("limit.test", "RUN: sh -c 'ulimit -Sn' | grep -x 320");
    Output output = suite.script("ulimit -Sn 128; \"$1\" -XX:-MaxFDLimit \"${@:2}\" -j16 .");
    assertThat(output.status()).as(output.out() + output.err()).isZero();
  }

  @Test
  void aHardLimitOfOpenFilesLowersTheNumberOfWorkers() {
    writeSlowPipelines();
    Output output = suite.script("ulimit -n 192; jlit -j16 .");
    assertThat(output.err().lines())
        .singleElement()
        .asString()
        .contains("warning", "room for 8 of 16 workers");
    assertThat(output.out()).contains("32 tests, 8 workers");
    assertThat(output.status()).isZero();
  }

  @Test
  void tooFewDescriptorsEndTheRunWithOneLine() {
    suite.withToml().write("a.test", "XFAIL: *", "RUN: sleep 5" + " | sh -c cat".repeat(150));
    Output output = suite.script("ulimit -n 192; jlit .");
    // Which of the causes is told depends on who asked for the last descriptor.
    assertEndedWith(output, "'ulimit -n'");
  }

  @Test
  void aClassThatCannotBeReadEndsTheRunWithOneLine() {
    suite.withToml().write("a.test", "RUN: true");
    List<String> argv = Workspace.commandWithout("commons-exec");
    argv.add(".");
    assertEndedWith(suite.launch(argv).finish(), "cannot load a part of jlit");
  }

  @Test
  void tooFewProcessesEndTheRunWithOneLine() {
    writeSlowPipelines();
    // The limit does not bind root, and counts all of a user's threads, so take an unused one.
    String stranger =
        "setpriv --reuid 54321 --inh-caps +dac_override --ambient-caps +dac_override ";
    assumeTrue(suite.script(stranger + "true").status() == 0, "needs to change the user");
    Output output =
        suite.script(
            "chmod 777 .; ulimit -u 40; " + stranger + "\"$1\" -Xlog:disable \"${@:2}\" -j16 .");
    assertEndedWith(output, "cannot start another process or thread");
  }

  @Test
  void aFullOrClosedStdoutIsAnError() {
    Tools.requireFile("/dev/full");
    suite.withToml().write("a.test", "RUN: true");
    for (String command :
        List.of("jlit . >/dev/full", "jlit lint --help >/dev/full", "jlit --version >&-")) {
      assertEndedWith(suite.script(command), "cannot write to standard output");
    }
  }

  @Test
  void aFullDiskIsNoFailureOfMkdirAndLosesNoPipedOutput() {
    suite.withToml().write("a.test", "XFAIL: *", "RUN: mkdir %S/disk/a %S/disk/b");
    suite.write(
        "b.test",
        "RUN: sh -c '(sleep 1; echo late) &' | FileCheck --allow-empty %s",
        "CHECK-NOT: late");
    Output output =
        suite.scriptWithMounts(
            "mkdir disk; mount -t tmpfs -o nr_inodes=2 none disk", "TMPDIR=$PWD/disk jlit .");
    assertThat(output.out())
        .contains(
            "UNRESOLVED: s :: a.test", "No space left", "UNRESOLVED: s :: b.test", "named pipe");
  }

  @Test
  void anErrorInJlitItselfIsNotTheStatusOfAFailedTest() {
    Map<String, String> broken =
        new AbstractMap<>() {
          @Override
          public Set<Entry<String, String>> entrySet() {
            throw new StackOverflowError();
          }
        };
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    PrintStream out = new PrintStream(said, true, UTF_8);
    assertThat(Main.run(List.of("."), new Host(out, out, broken, false, "jlit"))).isEqualTo(2);
    assertThat(said.toString(UTF_8)).contains("which is a bug: java.lang.StackOverflowError");
  }

  private void writeSlowPipelines() {
    suite.withToml();
    for (int i = 0; i < 32; i++) {
      suite.write(
          i + ".test", "RUN: sleep 0.5 | not sh -c 'echo x; exit 1' | FileCheck %s", "CHECK: x");
    }
  }

  private static void assertEndedWith(Output output, String cause) {
    // The JDK's own helper, which the launcher avoids, may complain first.
    assertThat(output.err().lines().filter(line -> !line.contains("jspawnhelper")))
        .singleElement()
        .asString()
        .startsWith("jlit: error: ")
        .contains(cause);
    assertThat(output.out()).doesNotContain("FAIL", "UNRESOLVED");
    assertThat(output.status()).isEqualTo(2);
  }
}
