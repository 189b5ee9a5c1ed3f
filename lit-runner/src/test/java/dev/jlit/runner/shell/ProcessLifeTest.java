package dev.jlit.runner.shell;

import static dev.jlit.runner.result.RunLineResult.Status.FAILED;
import static dev.jlit.runner.result.RunLineResult.Status.PASSED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.jlit.runner.Tools;
import dev.jlit.runner.Workspace;
import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.result.Ending;
import dev.jlit.runner.result.ScriptResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class ProcessLifeTest {
  @TempDir Path root;
  private Bench bench;

  @BeforeEach
  void setUp() throws IOException {
    bench = new Bench(root, "suite");
  }

  /** Waits for a script to write a process's id to the file. */
  private ProcessHandle processIn(String file) throws Exception {
    Path path = bench.folder.resolve(file);
    while (!Files.exists(path) || !Files.readString(path).endsWith("\n")) {
      Thread.sleep(5);
    }
    return ProcessHandle.of(Long.parseLong(Files.readString(path).strip())).orElseThrow();
  }

  /** A killed orphan may linger as a zombie, which has no command. */
  private static boolean runs(ProcessHandle process) {
    return process.isAlive() && process.info().command().isPresent();
  }

  private static void awaitDeath(ProcessHandle process) throws InterruptedException {
    while (runs(process)) {
      Thread.sleep(5);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void cancellingKillsTreesAndOrphansThatIgnoreSigterm(boolean external) throws Exception {
    assumeTrue(Files.exists(Path.of("/proc/self/environ")));
    bench.external = external;
    bench.keepGoing = true;
    bench.program("orphan", "trap '' TERM; sleep 300 & echo $! >orphan");
    bench.program("tree", "trap '' TERM; echo begun; env -i sleep 300 & echo $! >leaf; wait");
    Future<ScriptResult> result =
        CompletableFuture.supplyAsync(() -> bench.run("orphan", "not tree", "touch later"));
    List<ProcessHandle> processes = List.of(processIn("orphan"), processIn("leaf"));
    bench.scope.cancel();
    assertThat(result.get().ending()).isEqualTo(Ending.CANCELLED);
    assertThat(Bench.statuses(result.get())).startsWith(PASSED, FAILED);
    for (ProcessHandle process : processes) {
      awaitDeath(process);
    }
    assertThat(bench.run("touch later").ending()).isEqualTo(Ending.CANCELLED);
    assertThat(bench.folder.resolve("later")).doesNotExist();
    assertThat(Thread.interrupted()).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "not cat /dev/zero >/dev/null, Cat",
    "count 1 </dev/zero || true, Count",
    "mkfifo p; cat p, Cat",
    "mkfifo p; sort <p, FileInputStream",
    "not nap, UsersCommand",
    "sleep 300 | not FileCheck check, FileCheckTool"
  })
  void cancellingEndsAnInProcessCommand(String line, String waitingIn) throws Exception {
    bench.javaCommands.put(
        "nap",
        call -> {
          Thread.sleep(300_000);
          return 0;
        });
    FutureTask<ScriptResult> result = new FutureTask<>(() -> bench.run(line));
    Thread runner = new Thread(result);
    runner.start();
    Workspace.await(
        () ->
            Stream.of(runner.getStackTrace())
                .anyMatch(frame -> frame.getClassName().endsWith("." + waitingIn)));
    bench.scope.cancel();
    assertThat(result.get().ending()).isEqualTo(Ending.CANCELLED);
  }

  @Test
  void anInterruptCancelsTheScopeAndIsKept() {
    Thread.currentThread().interrupt();
    assertThat(bench.run("true").ending()).isEqualTo(Ending.CANCELLED);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(bench.scope.isCancelled()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aPassKillsNothingAndDoesNotWaitForADaemon(boolean external) throws Exception {
    bench.external = external;
    bench.program("serve", "sleep 300 & echo $! >daemon; echo up");
    assertThat(bench.output("serve")).isEqualTo("up\n");
    ProcessHandle daemon = processIn("daemon");
    try {
      assertThat(runs(daemon)).isTrue();
    } finally {
      daemon.destroyForcibly();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void onlyTheHeadAndTailOfLongOutputAreKept(boolean external) {
    bench.external = external;
    ScriptResult result =
        bench.run("sh -c 'echo first; yes | head -c 100000000; echo last; exit 1'");
    String kept = result.runLines().get(0).commands().get(0).stdout();
    assertThat(kept)
        .startsWith("first\ny\n")
        .endsWith("y\nlast\n")
        .contains(" bytes left out ")
        .hasSizeLessThan(600_000);
  }

  @Test
  void aProducerIsNotHarmedByAConsumerThatStopsEarly() {
    assertThat(bench.run("seq 1 500000 | head -n 1", "seq 1 500000 | echo a").ending())
        .isEqualTo(Ending.PASSED);
  }

  @Test
  void anEndlessProducerFailsWithTheCause() {
    bench.pipefail = false;
    ScriptResult result = bench.run("cat /dev/zero | head -c 1 || true");
    assertThat(result.ending()).isEqualTo(Ending.UNRESOLVED);
    assertThat(result.log())
        .contains("more than 2048 MiB that the next command of its pipeline did not read");
  }

  @Test
  void muchDataPassesIntactThroughEveryKindOfJoint() {
    String mixed = "cat big | tr 1 x | tr x 1 | cat | cat | tee /dev/stderr | diff - big";
    assertThat(bench.output("seq 1 1500000 >big", mixed)).isEmpty();
  }

  @Test
  void theProcessesOfAPipelineRunAtOnce() {
    String server = "sh -c 'echo ready; until [ -e reply ]; do sleep 0.01; done'";
    assertThat(bench.output(server + " | sh -c 'read x; echo $x >reply'", "cat reply"))
        .isEqualTo("ready\n");
  }

  @Test
  void aSlowCommandKeepsItsInputAfterTheLastOneHasEnded() {
    String slow = "sh -c 'sleep 0.2; cat >copy'";
    assertThat(bench.output("echo kept >a", "cat a | " + slow + " | true", "cat copy"))
        .isEqualTo("kept\n");
  }

  @Test
  void manyScriptsAtOnceLeaveNothingBehind() throws Exception {

    String line =
        "seq 1 3000 | not grep -q x | cat | count 0 && cat <a.txt >/dev/null; no-such-tool";

    ExecutorService pool = Executors.newFixedThreadPool(64);
    List<Future<ScriptResult>> results = new ArrayList<>();
    for (int i = 0; i < 128; i++) {
      results.add(pool.submit(() -> bench.run(line)));
    }
    for (Future<ScriptResult> result : results) {
      assertThat(result.get().runLines().get(0).commands())
          .extracting(CommandResult::status)
          .containsExactly(0, 0, 0, 0, 0, 127);
    }
    pool.shutdown();

    assertThat(bench.tmp).isEmptyDirectory();
    while (Thread.getAllStackTraces().keySet().stream()
        .anyMatch(t -> t.getName().equals("jlit-stdin"))) {
      Thread.sleep(5);
    }
  }

  @Test
  void farMoreCommandsThanDescriptorsLeaveNoneOpen(@TempDir Path folder) {
    String line =
        "RUN: clang-22 --version | not grep -q nothing | cat | count 0 && cat <%s >/dev/null";
    Tools.require("clang-22");
    Workspace suite = new Workspace(folder).withToml().write("a.test", (line + "\n").repeat(100));
    Workspace.Output output = suite.script("ulimit -n 160", "jlit -j1 .");
    assertThat(output.status()).as(output.out() + output.err()).isZero();
  }
}
