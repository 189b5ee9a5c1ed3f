package dev.jlit.runner.engine.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.command.JavaCommand;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.RunLineResult.Status;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.run.RunOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SchedulingTest {
  /** Fails if another test is in these lines at the same time. */
  private static final String EXCLUSIVE = "RUN: mkdir busy && sleep 0.1 && rm -r busy";

  private Path root;
  private Workspace suite;

  @BeforeEach
  void createSuite(@TempDir Path folder) {
    root = folder;
    suite = new Workspace(folder);
  }

  /** A command that passes only if that many calls are in it at once. */
  private static JavaCommand meeting(int parties) {
    CountDownLatch arrivals = new CountDownLatch(parties);
    return call -> {
      arrivals.countDown();
      return arrivals.await(30, TimeUnit.SECONDS) ? 0 : 1;
    };
  }

  private List<String> startingOrder() {
    try (Session run = Session.open(root, suite.options())) {
      return run.selected().stream().map(test -> test.id().path()).toList();
    }
  }

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aRunWhoseLastWorkerEndsWhileItIsBeingStoppedConcludes() throws InterruptedException {
    suite
        .withToml()
        .write("a.test", "RUN: hold")
        .write("b.test", "RUN: true")
        .write("c.test", "RUN: true");
    CountDownLatch running = new CountDownLatch(1);
    CountDownLatch stopping = new CountDownLatch(1);
    JavaCommand hold =
        call -> {
          running.countDown();
          stopping.await();
          return 0;
        };
    try (Session run = Session.open(root, suite.options().workers(1).command("hold", hold))) {
      Scheduler scheduler = run.newScheduler((test, result) -> {});
      List<CompletableFuture<TestResult>> results =
          run.selected().stream().map(scheduler::submit).toList();
      Thread concluding = Thread.currentThread();
      AtomicBoolean closed = new AtomicBoolean();
      // This holds the stop up between the two tests that it skips.
      CompletableFuture<Void> held =
          results
              .get(1)
              .thenRun(
                  () -> {
                    stopping.countDown();
                    while (!closed.get() || concluding.getState() != Thread.State.WAITING) {
                      LockSupport.parkNanos(1_000_000);
                    }
                  });
      running.await();
      new Thread(() -> scheduler.stop("asked")).start();
      scheduler.close();
      closed.set(true);
      assertThat(run.conclude(scheduler).tests())
          .extracting(TestResult::code)
          .containsExactly(ResultCode.PASS, ResultCode.SKIPPED, ResultCode.SKIPPED);
      assertThat(held).isCompleted();
    }
  }

  @Test
  void workersRunTestsAtOnce() {
    suite.withToml().write("a.test", "RUN: meet").write("b.test", "RUN: meet");
    assertThat(suite.run(suite.options().workers(2).command("meet", meeting(2))).passed()).isTrue();
  }

  @Test
  void aParallelismGroupIsKeptToItsLimit() {
    suite.withPython("config.parallelism_group = 'g'", "lit_config.parallelism_groups['g'] = 1");
    suite.write("a.test", EXCLUSIVE).write("b.test", EXCLUSIVE).write("c.test", EXCLUSIVE);
    assertThat(suite.run(suite.options().workers(3)).with(ResultCode.PASS)).hasSize(3);
  }

  @Test
  void cellsOfOneTestTakeTurnsAndHaveTheirOwnTemporaryFiles() {
    suite.withToml("[params]", "n = '0'").write("a.test", "RUN: echo %t", EXCLUSIVE);
    RunResult run = suite.run(suite.options().workers(3).matrix("n", List.of("1", "2", "3")));
    assertThat(run.with(ResultCode.PASS))
        .extracting(test -> test.id().cell())
        .containsExactly("n=1", "n=2", "n=3");
    assertThat(run.tests()).map(test -> test.runLines().get(0).command()).doesNotHaveDuplicates();
  }

  @Test
  void aTestThatAnotherProcessRunsWaitsWhileTheOthersGoOn() throws InterruptedException {
    suite.withToml();
    suite.write(
        "a.test",
        "RUN: mkdir busy",
        "RUN: sh -c 'until [ -e go ]; do sleep 0.05; done'",
        "RUN: rm -r busy");
    suite.write("b.test", "RUN: touch go");
    Workspace.Started other = suite.start("a.test");
    Workspace.await(() -> Files.exists(suite.path("busy")));
    assertThat(suite.run(suite.options().workers(1)).with(ResultCode.PASS)).hasSize(2);
    assertThat(other.finish().status()).isZero();
  }

  @Test
  void failedTestsStartFirstAndThenTheSlowest() {
    suite.withToml().write(".lit_test_times.txt", "1.0e-1 a.test", "-1e-3 b.test", "5.0 c.test");
    suite.write("a.test", "RUN: false").write("b.test", "RUN: true").write("c.test", "RUN: true");
    assertThat(startingOrder()).containsExactly("b.test", "c.test", "a.test");
    suite.run(suite.options());
    assertThat(startingOrder()).startsWith("a.test");
  }

  @Test
  void corruptTimesAreIgnored() {
    suite.withToml().write(".lit_test_times.txt", new byte[] {'x', ' ', (byte) 0xff, 0});
    assertThat(suite.write("a.test", "RUN: true").runOne().code()).isEqualTo(ResultCode.PASS);
    assertThat(suite.read(".lit_test_times.txt")).endsWith(" a.test\n");
  }

  @Test
  void theFailureLimitKillsRunningTestsAndSkipsTheRest() {
    suite.withToml().write("a.test", "RUN: sleep 600").write("b.test", "RUN: false");
    suite.write("c.test", "RUN: true");
    RunResult run = suite.run(suite.options().workers(2).maxFailures(1));
    assertThat(run.tests())
        .extracting(TestResult::code)
        .containsExactly(ResultCode.SKIPPED, ResultCode.FAIL, ResultCode.SKIPPED);
    assertThat(run.isComplete()).isFalse();
  }

  @Test
  void independentLinesSpreadOverIdleWorkersAndAreReportedInOrder() {
    suite.withToml("parallel_runs = true").write("a.test", "RUN: meet", "RUN: meet", "RUN: meet");
    TestResult result =
        suite.run(suite.options().workers(3).command("meet", meeting(3))).tests().get(0);
    assertThat(result.code()).isEqualTo(ResultCode.PASS);
    assertThat(result.runLines()).extracting(RunLineResult::line).containsExactly(1, 2, 3);
  }

  @Test
  void sharedLinesFailAsSerialOnesWould() {
    suite.withToml().write("a.test", "RUN: true", "RUN: sleep 0.1 && false", "RUN: true");
    RunOptions options = suite.options().workers(3).parallelRuns(true);
    assertThat(suite.run(options).tests().get(0).runLines())
        .extracting(RunLineResult::status)
        .containsExactly(Status.PASSED, Status.FAILED, Status.NOT_RUN);
    TestResult result = suite.run(options.keepGoing(true)).tests().get(0);
    assertThat(result.code()).isEqualTo(ResultCode.FAIL);
    assertThat(result.runLines().get(2).status()).isEqualTo(Status.PASSED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"echo %t", "cd .", "export A=1", "echo > x", "touch x", "mkdir x"})
  void aFileWithSideEffectsStaysSerial(String line) {
    AtomicInteger running = new AtomicInteger();
    JavaCommand note =
        call -> {
          int others = running.getAndIncrement();
          Thread.sleep(30);
          running.decrementAndGet();
          return others;
        };
    suite.withToml().write("a.test", "RUN: note", "RUN: note", "RUN: note", "RUN: " + line);
    RunOptions options = suite.options().workers(3).parallelRuns(true).command("note", note);
    assertThat(suite.run(options).passed()).isTrue();
  }
}
