package dev.jlit.runner.suite.python;

import static dev.jlit.runner.result.ResultCode.FAIL;
import static dev.jlit.runner.result.ResultCode.PASS;
import static dev.jlit.runner.result.ResultCode.TIMEOUT;
import static dev.jlit.runner.result.ResultCode.UNRESOLVED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.result.TestResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkersTest {
  /** Each test is Python code. */
  private static final String FORMAT =
      """
      import atexit, subprocess, time
      def note(name, text):
          with open(os.path.join(os.path.dirname(__file__), name), 'a') as file:
              file.write(f'{text}\\n')
      def hang():
          child = subprocess.Popen(['sleep', '600'])
          note('pids', f'{os.getppid()} {os.getpid()} {child.pid}')
          time.sleep(600)
      class Code(lit.formats.FileBasedTest):
          def execute(self, test, lit_config):
              with open(test.getSourcePath()) as file:
                  return eval(file.read())
      config.test_format = Code()
      atexit.register(note, 'ended', os.getpid())
      """;

  private Workspace suite;

  @BeforeEach
  void makeSuite(@TempDir Path folder) {
    suite = new Workspace(folder).withPython(FORMAT);
  }

  @Test
  void aWorkerThatDiesHangsOrAnswersNonsenseCostsOneTest() throws InterruptedException {
    suite
        .write("a.test", "os._exit(0)")
        .write("b.test", "os.kill(os.getpid(), 9)")
        .write("c.test", "sys.exit()")
        .write("d.test", "1 / 0")
        .write("e.test", "True")
        .write("slow/f.test", "hang()")
        .write("slow/lit.local.cfg", "config.maxIndividualTestTime = 2")
        .write("z.test", "lit.Test.PASS, ''");
    List<TestResult> tests = suite.run(suite.options().workers(1)).tests();
    assertThat(tests)
        .extracting(TestResult::code)
        .containsExactly(UNRESOLVED, UNRESOLVED, UNRESOLVED, UNRESOLVED, UNRESOLVED, TIMEOUT, PASS);
    assertThat(tests.get(1).note()).endsWith("was killed by signal 9");
    assertThat(tests.get(3).note()).contains("lit.cfg.py:16: ZeroDivisionError");
    awaitEndOf("pids");
  }

  @ParameterizedTest
  @ValueSource(strings = {"TERM", "KILL"})
  void pythonEndsWithJlitAndStillRunsItsAtexitHandlers(String signal) throws InterruptedException {
    suite.write("a.test", "hang()");
    Workspace.Started jlit = suite.start(".");
    Workspace.await(() -> Files.exists(suite.path("pids")) && suite.read("pids").endsWith("\n"));
    suite.script("kill -" + signal + " " + jlit.process().pid());
    assertThat(jlit.finish().out()).doesNotContain("UNRESOLVED", "PASS");
    awaitEndOf("pids");
    assertThat(suite.read("ended")).hasLineCount(1);
  }

  @Test
  void eachCellOfAMatrixHasAPythonOfItsOwnUntilTheRunEnds() throws InterruptedException {
    suite.write(
        "a.test", "lit.Test.PASS, lit_config.params['p'] + lit.TestRunner.getTempPaths(test)[0]");
    assertThat(suite.run(suite.options().matrix("p", List.of("x", "y"))).tests())
        .allSatisfy(test -> assertThat(test.log()).contains("/Output/cell-"))
        .extracting(test -> test.log().charAt(0))
        .containsExactly('x', 'y');
    assertThat(suite.read("ended")).hasLineCount(2);
    awaitEndOf("ended");
  }

  @Test
  void withoutForkTheTestsTakeTurns() {
    suite.withPython(FORMAT, "del os.fork");
    for (String name : List.of("a.test", "b.test", "c.test")) {
      suite.write(
          name, "test.config.excludes.add(test) or (lit.Test.PASS, len(test.config.excludes))");
    }
    assertThat(suite.run(suite.options()).tests()).extracting(TestResult::log).containsOnly("1");
  }

  @Test
  void withoutForkATimeoutOrADeathCostsOneTest() throws InterruptedException {
    suite
        .withPython(FORMAT, "del os.fork", "lit_config.note('loading')")
        .write("a/lit.local.cfg", "config.maxIndividualTestTime = 1")
        .write("a/a.test", "hang()")
        .write("b/lit.local.cfg", "config.word = 'local'")
        .write("b/b.test", "os._exit(3)")
        .write("b/c.test", "lit.Test.PASS, test.config.word");
    Workspace.Output output = suite.jlit(".", "-j1", "--order=lexical");
    assertThat(output.out())
        .contains("TIMEOUT: s :: a/a.test", "UNRESOLVED: s :: b/b.test", "PASS: s :: b/c.test");
    assertThat(output.out() + output.err()).containsOnlyOnce("loading");
    suite.write("pids", suite.read("pids").split(" ", 2)[1]); // The first is jlit's own.
    awaitEndOf("pids");
  }

  @Test
  void aWorkerServesManyTestsAndACopyOfItDoesNotAnswerForTheNext() {
    suite
        .write("a.test", "lit.Test.PASS, os.fork() and os.wait() and os.getpid()")
        .write("b.test", "lit.Test.FAIL, os.getpid()");
    List<TestResult> tests = suite.run(suite.options().workers(1)).tests();
    assertThat(tests).extracting(TestResult::code).containsExactly(PASS, FAIL);
    assertThat(tests.get(0).log()).isEqualTo(tests.get(1).log());
  }

  @Test
  void aWorkersDeathIsSeenAlthoughItsForkLivesOn() throws InterruptedException {
    suite.write(
        "a.test",
        "(note('pids', pid), print('last words', flush=True), os._exit(3))"
            + " if (pid := os.fork()) else time.sleep(600)");
    Workspace.Output output = suite.jlit(".");
    assertThat(output.out()).contains("UNRESOLVED", "exited with status 3");
    assertThat(output.out() + output.err()).contains("last words");
    awaitEndOf("pids");
  }

  @Test
  void theLossOfTheConfigsProcessGivesNoTestAVerdict() {
    suite
        .write("a.test", "os.kill(os.getppid(), 9) or time.sleep(600)")
        .write("b.test", "lit.Test.PASS, ''");
    assertThat(suite.run(suite.options().workers(1)).tests())
        .hasSize(2)
        .allSatisfy(test -> assertThat(test.code()).isEqualTo(UNRESOLVED))
        .allSatisfy(test -> assertThat(test.note()).contains("the process that held the configs"));
  }

  @Test
  void aReplyMayBeLargerThanAPipe() {
    suite.write("a.test", "lit.Test.FAIL, 'é' * 300_000");
    assertThat(suite.runOne().log()).isEqualTo("é".repeat(300_000));
  }

  @Test
  void whatAFinishedTestLeftRunningOutlivesItsWorker() throws InterruptedException {
    suite.write("a.test", "lit.Test.PASS, note('pids', subprocess.Popen(['sleep', '600']).pid)");
    assertThat(suite.runOne().code()).isEqualTo(PASS);
    long pid = Long.parseLong(suite.read("pids").strip());
    assertThat(Workspace.isRunning(pid)).isTrue();
    ProcessHandle.of(pid).ifPresent(ProcessHandle::destroyForcibly);
  }

  @Test
  void aPlainSuitesTemporaryFolderLastsUntilItsTestsHaveRun() {
    suite.withPython(
        "import tempfile",
        "cache = sys.cache = tempfile.TemporaryDirectory(dir=os.path.dirname(__file__))",
        "config.substitutions.append(('%cache', cache.name))");
    suite.write("a.test", "RUN: test -d %cache", "RUN: echo %cache > %S/name");
    assertThat(suite.runOne().code()).isEqualTo(PASS);
    assertThat(Path.of(suite.read("name").strip())).doesNotExist();
  }

  private void awaitEndOf(String file) throws InterruptedException {
    for (String pid : suite.read(file).strip().split("\\s+", -1)) {
      Workspace.await(() -> !Workspace.isRunning(Long.parseLong(pid)));
    }
  }
}
