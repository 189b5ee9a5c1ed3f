package dev.jlit.runner.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectUniqueId;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.command.JavaCommand;
import dev.jlit.runner.run.RunOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.testkit.engine.EngineTestKit;

class DynamicTestsTest {
  private static final String METHOD = "[test-factory:tests()]";

  /** Hands the factory its tests. Jupiter calls it on its own thread when it runs concurrently. */
  private static final AtomicReference<Supplier<Stream<DynamicNode>>> TESTS =
      new AtomicReference<>();

  @TempDir Path root;
  private Workspace workspace;

  static class Factory {
    @TestFactory
    Stream<DynamicNode> tests() {
      Supplier<Stream<DynamicNode>> tests = TESTS.getAndSet(null);
      return tests == null ? Stream.empty() : tests.get();
    }
  }

  @BeforeEach
  void startSuite() {
    workspace = new Workspace(root).withToml("[features]\ngpu = false");
  }

  private EngineTestKit.Builder request(
      RunOptions options, Leaves leaves, DiscoverySelector which) {
    TESTS.set(() -> LitTests.of(List.of(root), options, leaves));
    return EngineTestKit.engine("junit-jupiter").selectors(which);
  }

  private Kit run(RunOptions options, Leaves leaves) {
    return new Kit(request(options, leaves, selectClass(Factory.class)));
  }

  @Test
  void eachFileIsATestWithItsPlace() {
    workspace
        .write("sub/pass.test", "", "RUN: echo")
        .write("fail.test", "RUN: echo a | FileCheck %s", "CHECK: b")
        .write("xfail.test", "RUN: not echo", "XFAIL: *")
        .write("xpass.test", "RUN: echo", "XFAIL: *")
        .write("gpu.test", "RUN: echo", "REQUIRES: gpu")
        .write("unresolved.test", "nothing");
    Kit kit = run(workspace.options(), Leaves.FILES);
    assertThat(kit.outcomes())
        .containsExactly(
            "fail.test FAILED",
            "gpu.test ABORTED",
            "sub/pass.test SUCCESSFUL",
            "unresolved.test FAILED",
            "xfail.test SUCCESSFUL",
            "xpass.test FAILED");
    assertThat(kit.lineage("sub/pass.test")).endsWith("s", "sub", "sub/pass.test");
    assertThat(kit.place("sub/pass.test")).isEqualTo("pass.test:2");
    assertThat(kit.place("s")).isEqualTo("lit.toml:1");
    assertThat(kit.thrown("gpu.test")).hasMessageContaining("unavailable features: gpu");
    assertThat(kit.thrown("fail.test").getStackTrace()[0].getLineNumber()).isEqualTo(2);
  }

  @Test
  void runLinesLieBeneathTheirFileWhichRunsOnce() {
    workspace.write("a b.test", "RUN: count-calls", "RUN: not echo", "RUN: echo");
    AtomicInteger calls = new AtomicInteger();
    Kit kit =
        run(
            workspace.options().command("count-calls", c -> calls.getAndIncrement()),
            Leaves.RUN_LINES);
    assertThat(kit.outcomes())
        .containsExactly("line 1 SUCCESSFUL", "line 2 FAILED", "line 3 ABORTED");
    assertThat(kit.place("line 2")).isEqualTo("a b.test:2");
    assertThat(calls).hasValue(1);
  }

  @Test
  void whatAJavaCommandThrowsIsTheCauseAndIsShownFromItsHead() {
    workspace.write("a.test", "RUN: compile | FileCheck %s", "CHECK: ret");
    IllegalStateException bug = new IllegalStateException("no register left");
    RunOptions options =
        workspace
            .options()
            .command(
                "compile",
                call -> {
                  throw bug;
                });
    Throwable failure = run(options, Leaves.FILES).thrown("a.test");
    assertThat(failure.getCause()).isSameAs(bug);
    assertThat(failure)
        .hasMessageContainingAll(
            "compile threw an exception", "no register left", "at dev.jlit.runner.junit.Dynamic");
  }

  @Test
  void aLineSelectedAloneRunsNoOtherFileAndFailsIfItIsNotReached() {
    workspace.write("a.test", "RUN: echo > ran").write("b.test", "RUN: not echo", "RUN: echo");
    String id =
        "[engine:junit-jupiter]/[class:%s]/%s/[dynamic-container:#1]/[dynamic-container:#2]/[dynamic-test:#2]"
            .formatted(Factory.class.getName(), METHOD);
    Kit kit = new Kit(request(workspace.options(), Leaves.RUN_LINES, selectUniqueId(id)));
    assertThat(kit.outcomes()).containsExactly("line 2 FAILED");
    assertThat(workspace.path("ran")).doesNotExist();
  }

  @Test
  void javaSetsFeaturesSubstitutionsAndFilters() {
    workspace
        .write("a.test", "REQUIRES: gpu", "RUN: echo %word | FileCheck %s", "CHECK: java")
        .write("b.test", "RUN: not echo");
    RunOptions options = workspace.options().feature("gpu").substitution("%word", "java");
    options.selection().filterOut("b.test");
    assertThat(run(options, Leaves.FILES).outcomes()).containsExactly("a.test SUCCESSFUL");
  }

  @Test
  void concurrentTestsKeepTheirTemporaryFolderUntilTheLastEnds() {
    workspace.write("a.test", "RUN: meet").write("b.test", "RUN: meet");
    CyclicBarrier barrier = new CyclicBarrier(2);
    AtomicReference<Path> folder = new AtomicReference<>();
    JavaCommand meet =
        call -> {
          barrier.await(30, TimeUnit.SECONDS);
          folder.set(Path.of(call.environment().get("TMPDIR")));
          return Files.isDirectory(folder.get()) ? 0 : 1;
        };
    String parallel = "junit.jupiter.execution.parallel.";
    Kit kit =
        new Kit(
            request(
                    workspace.options().workers(2).command("meet", meet),
                    Leaves.FILES,
                    selectClass(Factory.class))
                .configurationParameter(parallel + "enabled", "true")
                .configurationParameter(parallel + "mode.default", "concurrent")
                .configurationParameter(parallel + "config.strategy", "fixed")
                .configurationParameter(parallel + "config.fixed.parallelism", "4"));
    assertThat(kit.outcomes()).containsExactlyInAnyOrder("a.test SUCCESSFUL", "b.test SUCCESSFUL");
    assertThat(folder.get()).doesNotExist();
  }

  @Test
  void aBrokenConfigOrNoTestFailsTheFactory() {
    assertThat(run(workspace.options(), Leaves.FILES).thrown("tests()"))
        .hasMessageContaining("did not discover any tests");
    workspace.withToml("timeout = 'soon'").write("a.test", "RUN: echo");
    assertThat(run(workspace.options(), Leaves.FILES).thrown("tests()"))
        .hasMessageContaining("lit.toml:3");
  }

  @Test
  void aLineIsReportedWhileTheNextOneRuns() throws Throwable {
    workspace.write("a.test", "RUN: echo", "RUN: wait");
    CountDownLatch reported = new CountDownLatch(1);
    RunOptions options =
        workspace.options().command("wait", c -> reported.await(30, TimeUnit.SECONDS) ? 0 : 1);
    DynamicNode suite = LitTests.of(List.of(root), options, Leaves.RUN_LINES).toList().get(0);
    for (DynamicNode line : childrenOf(childrenOf(suite).get(0))) {
      ((DynamicTest) line).getExecutable().execute();
      reported.countDown();
    }
    assertThat(reported.getCount()).isZero();
  }

  private static List<? extends DynamicNode> childrenOf(DynamicNode container) {
    return ((DynamicContainer) container).getChildren().toList();
  }
}
