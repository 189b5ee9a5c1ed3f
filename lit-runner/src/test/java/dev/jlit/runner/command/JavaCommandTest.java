package dev.jlit.runner.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.run.RunOptions;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaCommandTest {
  @TempDir Path root;
  private Workspace workspace;

  /** Named in a service file that the test puts on the command's class path. */
  public static final class Quitter implements ToolProvider {
    @Override
    public String name() {
      return "quit";
    }

    @Override
    public int run(PrintWriter out, PrintWriter err, String... args) {
      System.exit(0);
      return 0;
    }
  }

  @BeforeEach
  void startSuite() {
    workspace = new Workspace(root).withToml();
  }

  private TestResult run(RunOptions options, String... lines) {
    workspace.write("a.test", lines);
    return workspace.run(options).tests().get(0);
  }

  @Test
  void whatCommandsPrintAtOnceGoesToTheirOwnPipelines() {
    CyclicBarrier both = new CyclicBarrier(2);
    JavaCommand say =
        call -> {
          both.await(30, TimeUnit.SECONDS);
          Thread helper = new Thread(() -> System.err.println(call.args().get(0)));
          helper.start();
          helper.join();
          both.await(30, TimeUnit.SECONDS);
          return 0;
        };
    String check = "2>&1 | FileCheck %s --match-full-lines --implicit-check-not={{[ab]}}";
    workspace.write("a.test", "RUN: say a " + check, "CHECK: a");
    workspace.write("b.test", "RUN: say b " + check, "CHECK: b");
    assertThat(workspace.run(workspace.options().workers(2).command("say", say)).tests())
        .map(TestResult::code)
        .containsExactly(ResultCode.PASS, ResultCode.PASS);
  }

  @Test
  void outputFromAThreadThatCallsShareIsNotLostInSilence() {
    ExecutorService shared = Executors.newSingleThreadExecutor();
    JavaCommand warn = call -> shared.submit(() -> System.err.print(""), 0).get();
    TestResult result = run(workspace.options().command("warn", warn), "RUN: warn", "RUN: warn");
    shared.shutdown();
    assertThat(result.code()).isEqualTo(ResultCode.UNRESOLVED);
    assertThat(result.note()).contains("'warn' used a standard stream", "which calls share");
  }

  @Test
  void aTimeoutStopsACommandThatPrintsForEver() throws InterruptedException {
    CountDownLatch stopped = new CountDownLatch(1);
    JavaCommand yes =
        call -> {
          try {
            while (true) {
              System.out.println("y");
            }
          } finally {
            stopped.countDown();
          }
        };
    RunOptions options = workspace.options().command("yes", yes).timeoutSeconds(1);
    assertThat(run(options, "RUN: yes").code()).isEqualTo(ResultCode.TIMEOUT);
    assertThat(stopped.await(30, TimeUnit.SECONDS)).isTrue();
  }

  @Test
  void aToolsExitFailsTheRunAndItsReportIsWritten() {
    workspace
        .write("extra/META-INF/services/" + ToolProvider.class.getName(), Quitter.class.getName())
        .write("a.test", "RUN: quit")
        .variable("JDK_JAVA_OPTIONS", "-Xbootclasspath/a:" + root.resolve("extra"));
    Workspace.Output output = workspace.jlit("--java-tool", "quit", "-o", "out.json", "a.test");
    assertThat(output.status()).isEqualTo(1);
    assertThat(output.err()).contains("jlit: error: 'quit' called System.exit");
    assertThat(workspace.path("out.json")).isNotEmptyFile();
  }

  /** Ends the JVM in the way that no hook sees. */
  public static final class Halter implements ToolProvider {
    @Override
    public String name() {
      return "halt";
    }

    @Override
    public int run(PrintWriter out, PrintWriter err, String... args) {
      if (args.length == 0) {
        Runtime.getRuntime().halt(0);
      }
      System.out.println(args[0]);
      return 0;
    }
  }

  @Test
  void aToolsHaltEndsOnlyItsOwnTestOnTheCommandLine() {
    workspace
        .write("extra/META-INF/services/" + ToolProvider.class.getName(), Halter.class.getName())
        .write("a.test", "RUN: not halt")
        .write("b.test", "RUN: halt word | FileCheck %s", "CHECK: word")
        .variable("JDK_JAVA_OPTIONS", "-Xbootclasspath/a:" + root.resolve("extra"));
    Workspace.Output output = workspace.jlit("--java-tool", "halt", "a.test", "b.test");
    assertThat(output.status()).isEqualTo(1);
    assertThat(output.out())
        .contains("'halt' called Runtime.halt")
        .containsPattern("UNRESOLVED: .*a.test")
        .containsPattern("PASS: .*b.test");
  }
}
