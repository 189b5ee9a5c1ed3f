package dev.jlit.runner.os.warm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.jlit.runner.Tools;
import dev.jlit.runner.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Warm starts as a user of the command line meets them. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class WarmRunTest extends WithFakeTool {
  private static final String MARK = "# note: started warm";

  /** Enough commands to earn a holder, and a pause that lets it load, which nothing waits for. */
  private Workspace suite(String... lastLines) {
    String warmUp = "RUN: " + tool.program() + " version | FileCheck %s\n";
    return new Workspace(folder)
        .withToml()
        .write(
            "a.test",
            warmUp.repeat(30) + "RUN: sh %S/await-holder",
            "CHECK: old",
            String.join("\n", lastLines))
        .write(
            "await-holder",
            "for i in $(seq 600); do",
            "  for child in $(cat /proc/$PPID/task/*/children); do",
            "    [ \"$(ls /proc/$child/fd)\" = 3 ] && grep -q held /proc/$child/cmdline && break 2",
            "  done",
            "  sleep 0.05",
            "done 2>/dev/null");
  }

  /** Lines whose commands may share a holder. */
  private String manyRuns(String arguments) {
    String line = "RUN: " + tool.program() + " " + arguments + " | FileCheck %s\n";
    return line.repeat(40);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "--cold-start"})
  void neitherTheFirstColdCommandsNorTheLaterOnesHaveASignalBlocked(String flag) {
    Workspace.Output output =
        new Workspace(folder)
            .withToml()
            .write("a.test", "RUN: grep '^SigBlk:.0*$' /proc/self/status\n".repeat(60))
            .script("jlit . " + flag);
    assertThat(output.status()).as(output.out()).isZero();
  }

  @Test
  void theLogMarksWarmCommandsAndATimeoutEndsThem() {
    Workspace.Output output =
        suite(manyRuns("version"), "RUN: " + tool.program() + " orphan")
            .jlit("-v", "--timeout=6", ".");

    assertThat(output.out()).contains("TIMEOUT: s :: a.test", " orphan\n" + MARK);
    assertThat(output.err()).doesNotContain("WARNING");
    assertThat(ProcessHandle.allProcesses().map(process -> process.info().command().orElse("")))
        .doesNotContain(tool.program().toString());
  }

  @ParameterizedTest
  @ValueSource(strings = {"KILL", "TERM"})
  void holdersEndWithTheJvm(String signal) throws Exception {
    Workspace suite =
        suite("RUN: sh -c 'touch %S/waiting; while [ -e %S/waiting ]; do sleep 0.1; done'");
    Workspace.Started jlit = suite.start(".");
    Workspace.await(() -> Files.exists(suite.path("waiting")));
    assertThat(tool.holders()).hasSize(1);

    tool.shell("kill -" + signal + " " + jlit.process().pid());

    jlit.finish();
    Workspace.await(() -> tool.holders().isEmpty());
  }

  @ParameterizedTest
  @ValueSource(strings = {"flag", "toml", "python"})
  void aFlagOrASettingTurnsThemOff(String way) {
    Workspace suite = new Workspace(folder);
    if (way.equals("python")) {
      suite.withPython("config.cold_start = True");
    } else {
      suite.withToml("cold_start = " + way.equals("toml"));
    }
    // With this variable, the launcher would say why it starts a command cold.
    suite.write("a.test", "RUN: export LD_BIND_NOW=1", manyRuns("version"), "CHECK: old");

    Workspace.Output output =
        suite.jlit("--debug", way.equals("flag") ? "--cold-start" : "-v", ".");

    assertThat(output.status()).isZero();
    assertThat(output.err()).doesNotContain("starts cold");
  }

  /** The probes go on until a holder has loaded. */
  @Test
  void aConfigsProbesStartWarmAndSeeNoMarkInTheirOutput() {
    Workspace.Output output =
        probing(
                "while '" + MARK + "' not in probe('version', log=True): pass",
                "print({probe('version') for _ in range(40)})")
            .jlit(".");

    assertThat(output.status()).as(output.err()).isZero();
    assertThat(output.out() + output.err()).contains("{'old\\n'}");
  }

  @ParameterizedTest
  @CsvSource({"-v, False, true", "-v, True, false", "--cold-start, False, false"})
  void aFlagOrASettingTurnsThemOffForProbesToo(String flag, String setting, boolean triesWarm) {
    Workspace.Output output =
        probing(
                "config.cold_start = " + setting,
                "config.environment['LD_BIND_NOW'] = '1'",
                "for _ in range(40): probe('version')")
            .jlit("--debug", flag, ".");

    assertThat(output.status()).as(output.err()).isZero();
    assertThat(output.err().contains("/tool starts cold")).isEqualTo(triesWarm);
  }

  @Test
  void aProbeNeverHoldsAToolInItsSuitesFolders() {
    Workspace.Output output =
        probing(
                "config.test_exec_root = '" + tool.program().getParent() + "'",
                "assert not any('" + MARK + "' in probe('version', log=True) for _ in range(80))",
                "config.test_exec_root = None")
            .jlit("--debug", ".");

    assertThat(output.status()).as(output.err()).isZero();
    assertThat(output.err()).contains("/tool starts cold: ");
  }

  /** A suite whose config can run the tool with {@code probe(arguments)}, as libc++'s does. */
  private Workspace probing(String... lines) {
    return new Workspace(folder)
        .withPython(
            "import lit.Test, lit.TestRunner",
            "def probe(arguments, log=False):",
            "    here = os.path.dirname(__file__)",
            "    test = lit.Test.Test(lit.Test.TestSuite('p', here, here, config), ['p'], config)",
            "    script = ['" + tool.program() + " ' + arguments]",
            "    run = lit.TestRunner.executeScriptInternal",
            "    return run(test, lit_config, here + '/p', script, here, log)[0]",
            String.join("\n", lines))
        .write("a.test", "RUN: true");
  }

  /** The tool runs only once the test has run before. A warm start would remark on the variable. */
  @Test
  void aRegressionsSecondRunIsCold() {
    Workspace suite = new Workspace(folder).withToml().write("a.test", "RUN: true");
    suite.jlit(".", "--write-baseline=baseline.json");
    String line = "RUN: test -e %S/ran && " + tool.program() + " version >> %S/said\n";
    suite.write("a.test", "RUN: export LD_BIND_NOW=1", line.repeat(40), "RUN: touch %S/ran");

    Workspace.Output second = suite.jlit("--debug", ".", "--baseline=baseline.json");

    assertThat(second.out()).contains("flaky: a second, cold run was PASS");
    assertThat(suite.read("said")).hasLineCount(40);
    assertThat(second.err()).doesNotContain("/tool starts cold");
    assertThat(suite.jlit("--debug", ".").err()).contains("/tool starts cold");
  }

  @Test
  void withoutJnaEveryCommandStartsCold() {
    Workspace.Output output = coldSuite().jlitWithoutJna("--debug", ".");

    assertThat(output.status()).isZero();
    assertThat(output.err()).containsOnlyOnce("starts cold: JNA is not on the class path");
  }

  @Test
  void wherePtraceIsRefusedEveryCommandStartsCold() {
    Workspace.Output output =
        coldSuite().script(tool.program() + " forbid-ptrace \"${JLIT[@]}\" --debug .");

    assertThat(output.status()).isZero();
    assertThat(output.err()).containsOnlyOnce("starts cold: this system does not allow ptrace");
  }

  @ParameterizedTest
  @EnumSource(names = {"PTRACE", "PIDFD_OPEN", "PROCESS_VM_WRITEV"})
  void soItDoesWhereAFilterKillsForOneOfOurCalls(Syscall call) {
    Workspace.Output output = coldSuite().script(killingOn(call.number) + " --debug .");

    assertThat(output.status()).as(output.err()).isZero();
    assertThat(output.err()).containsOnlyOnce("starts cold: a seccomp filter kills");
  }

  @Test
  void aFilterThatKillsForOtherCallsLeavesThemWarm() {
    int reboot = 169;
    assertThat(suite(manyRuns("version")).script(killingOn(reboot) + " -a .").out()).contains(MARK);
  }

  private static String killingOn(int call) {
    return tool.program() + " kill-on " + call + " \"${JLIT[@]}\"";
  }

  @Test
  void withoutAddressRandomisationEveryCommandStartsCold() {
    Workspace suite = coldSuite();
    assumeTrue(suite.script("setarch -R true").status() == 0, "needs setarch");

    Workspace.Output output = suite.script("setarch -R \"${JLIT[@]}\" -a --debug .");

    assertThat(output.out()).contains("PASS: ").doesNotContain(MARK);
    assertThat(output.err()).containsOnlyOnce("starts cold: address randomisation is off");
  }

  @Test
  void anotherNamespacesProcIsNeverUsed() {
    Workspace suite = coldSuite().write("hangs.test", "RUN: sleep 100");
    assumeTrue(suite.script("unshare --pid --fork true").status() == 0, "needs a namespace");

    Workspace.Output output =
        suite.script("unshare --pid --fork \"${JLIT[@]}\" -a --debug --timeout=5 .");

    assertThat(output.out()).contains("PASS: s :: a.test", "TIMEOUT: s :: hangs.test");
    assertThat(output.err()).containsOnlyOnce("belongs to another namespace");
  }

  @Test
  void aTemporaryFolderThatIsNoexecIsPassedOver(@TempDir Path temporary) {
    Workspace.Output output =
        suite(manyRuns("version"))
            .scriptWithMounts(
                "mount -t tmpfs -o noexec none " + temporary,
                "JLIT=(\"$1\" -Djava.io.tmpdir=" + temporary + " \"${@:2}\")",
                "jlit -a .",
                "ls -A " + temporary + " >&2");

    assertThat(output.out()).contains(MARK);
    assertThat(output.err()).isEmpty();
  }

  @Test
  void clangCompilesTheSameWarmAsCold() throws Exception {
    starter.program = Tools.require("clang-22", "clang");
    Files.writeString(folder.resolve("a.c"), "int twice(int x) { return x * 2; } int bad = ;");
    for (String flag : List.of("-fintegrated-cc1", "-fno-integrated-cc1", "-###", "-E")) {
      String[] arguments = {flag, "-S", "-o", "-", "a.c"};
      Starter.Ran warm = starter.runWarm(arguments);
      Starter.Ran cold = starter.runCold(arguments);
      assertThat(warm).isEqualTo(new Starter.Ran(cold.end(), cold.stdout(), cold.stderr(), true));
    }
  }

  private Workspace coldSuite() {
    return new Workspace(folder).withToml().write("a.test", manyRuns("version"), "CHECK: old");
  }
}
