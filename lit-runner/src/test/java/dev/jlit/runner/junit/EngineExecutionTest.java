package dev.jlit.runner.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.run.RunListener;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.run.Selection;
import dev.jlit.runner.run.TestRun;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.testkit.engine.EngineTestKit;
import org.junit.platform.testkit.engine.Event;
import org.junit.platform.testkit.engine.EventType;

class EngineExecutionTest {
  @TempDir Path root;
  private Workspace workspace;

  @LitSuite(value = ".", params = "word=annotated", features = "extra", tools = "javap")
  private static class Configured implements LitSetup {
    @Override
    public void configure(RunOptions options) {
      CyclicBarrier barrier = new CyclicBarrier(3);
      options.command("meet", call -> barrier.await(30, TimeUnit.SECONDS) < 0 ? 1 : 0);
      options.selection().order(Selection.Order.LEXICAL).excludeExpectedFailures(true);
    }
  }

  @BeforeEach
  void startSuite() {
    workspace =
        new Workspace(root)
            .withToml("[params]\nword = 'default'\n[substitutions]\n'%word' = '%{word}'");
  }

  private Kit run(String... parameters) {
    EngineTestKit.Builder request =
        Kit.jlit("files", selectClass(Configured.class))
            .configurationParameter("jlit.folder", root.toString());
    for (int i = 0; i < parameters.length; i += 2) {
      request.configurationParameter(parameters[i], parameters[i + 1]);
    }
    return new Kit(request);
  }

  @Test
  void theAnnotationSetsParamsFeaturesAndToolsAndParametersWin() {
    workspace.write(
        "a.test",
        "REQUIRES: extra",
        "RUN: %javap java.lang.Runnable",
        "RUN: echo %word | FileCheck %s",
        "CHECK: annotated");
    assertThat(run().outcomes()).containsExactly("a.test SUCCESSFUL");
    assertThat(run("jlit.param.word", "given").thrown("a.test")).hasMessageContaining("given");
  }

  @Test
  void anExcludedTestIsNotAPass() {
    workspace.write("a.test", "XFAIL: *", "RUN: not echo");
    assertThat(run().outcomes()).containsExactly("a.test ABORTED");
  }

  @Test
  void workersRunTestsAtOnceAndEachNodeLiesWithinItsParent() {
    Stream.of("x/a.test", "x/y/b.test", "z/c.test").forEach(n -> workspace.write(n, "RUN: meet"));
    Kit kit = run("jlit.workers", "3", "jlit.leaves", "run-lines");
    assertThat(kit.outcomes()).hasSize(3).containsOnly("line 1 SUCCESSFUL");
    Set<TestDescriptor> open = new HashSet<>();
    for (Event event : kit.events()) {
      TestDescriptor node = event.getTestDescriptor();
      node.getParent().ifPresent(parent -> assertThat(open).contains(parent));
      assertThat(event.getType() == EventType.STARTED ? open.add(node) : open.remove(node))
          .isTrue();
    }
    assertThat(open).isEmpty();
  }

  @Test
  void aTimeoutIsAnError() {
    workspace.write("a.test", "RUN: sleep 60");
    Kit kit = run("jlit.timeout", "1");
    assertThat(kit.outcomes()).containsExactly("a.test FAILED");
    assertThat(kit.thrown("a.test"))
        .isInstanceOf(NoVerdictException.class)
        .hasMessageContaining("a.test:1: TIMEOUT");
  }

  @Test
  void aFilterSelectsByName() {
    workspace.write("a.test", "RUN: echo").write("b.test", "RUN: echo");
    assertThat(run("jlit.filter", "b.test").outcomes()).containsExactly("b.test SUCCESSFUL");
  }

  @ParameterizedTest
  @CsvSource({
    "jlit.workers, 0, at least 1",
    "jlit.timeout, 5s, at least 0",
    "jlit.leaves, all, files or run-lines",
    "jlit.update, yes, true or false",
    "jlit.worker, 2, unknown setting jlit.worker;"
  })
  void aBadParameterFails(String key, String value, String cause) {
    workspace.write("a.test", "RUN: echo");
    assertThat(run(key, value).thrown("discovery")).hasMessageContaining(cause);
  }

  @Test
  void anInterruptKillsTheProcessesAndFailsTheRun() throws Exception {
    workspace
        .write("a.test", "RUN: sh -c 'echo $$ > pid.new; mv pid.new pid; exec sleep 60'")
        .write("b.test", "RUN: echo");
    AtomicReference<Kit> kit = new AtomicReference<>();
    Thread thread = new Thread(() -> kit.set(run("jlit.workers", "1")));
    thread.start();
    Workspace.await(() -> Files.exists(workspace.path("pid")));
    ProcessHandle sleeper =
        ProcessHandle.of(Long.parseLong(workspace.read("pid").strip())).orElseThrow();
    thread.interrupt();
    thread.join();
    Workspace.await(() -> !sleeper.isAlive());
    assertThat(kit.get().outcomes())
        .containsExactly("a.test FAILED", "b.test SKIPPED", "Configured FAILED");
    assertThat(kit.get().thrown("Configured")).hasMessage("1 test never ran: interrupted");
  }

  @Test
  void aCancellationTokenStopsTheRun() {
    workspace.write("a.test", "RUN: echo > started", "RUN: sleep 60");
    try (TestRun run = TestRun.discover(root, workspace.options())) {
      BooleanSupplier token = () -> Files.exists(workspace.path("started"));
      RunResult result = CancellationToken.watch(token, run, () -> run.execute(RunListener.NONE));
      assertThat(result.stopCause()).isEqualTo("the run was cancelled");
    }
  }
}
