package dev.jlit.runner.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.run.RunOptions;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JavaCommandTest {
  @TempDir Path root;
  private Workspace workspace;

  /** Does what its argument names, as a program that owns its JVM would. */
  static final class Program {
    private static int calls;

    public static void main(String[] args) throws Exception {
      switch (args[0]) {
        case "count" -> System.out.println("call " + ++calls);
        case "copy" -> System.in.transferTo(System.out);
        case "variable" -> System.err.println(System.getenv("WORD"));
        case "exit" -> exitAndGoOn();
        case "halt" -> Runtime.getRuntime().halt(3);
        case "reference" -> ((IntConsumer) Runtime.getRuntime()::exit).accept(3);
        case "wraps" -> System.exit(256);
        case "thread" -> new Thread(Program::exitAndGoOn).start();
        case "pool" -> printOnTheCommonPool();
        case "hook" -> bufferUntilTheEnd();
        case "descriptor" -> new FileOutputStream(FileDescriptor.out).write('x');
        case "hang" -> new CountDownLatch(1).await();
        default -> throw new Error("no such deed");
      }
    }

    private static void exitAndGoOn() {
      try {
        System.out.println("before");
        System.exit(3);
      } catch (Throwable expected) {
        System.out.println("after");
        System.exit(0);
      }
    }

    private static void printOnTheCommonPool() throws InterruptedException {
      CountDownLatch done = new CountDownLatch(1);
      ForkJoinPool.commonPool()
          .execute(
              () -> {
                new Exception("pooled").printStackTrace();
                done.countDown();
              });
      done.await();
    }

    private static void bufferUntilTheEnd() {
      System.setOut(new PrintStream(new BufferedOutputStream(System.out)));
      Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.flush()));
      System.out.println("buffered");
      System.exit(0);
    }
  }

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
    return workspace.run(options.main("prog", Program.class)).tests().get(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          prog count && %prog count | FileCheck %s                   # call 1
          echo piped | prog copy | prog copy | FileCheck %s          # piped
          env WORD=set prog variable 2>&1 | FileCheck %s             # set
          not prog exit | FileCheck %s --implicit-check-not=after    # before
          not prog thread | FileCheck %s --implicit-check-not=after  # before
          not prog halt && not prog reference && prog wraps          # ''
          prog pool 2>&1 | FileCheck %s                              # pooled
          prog hook | FileCheck %s                                   # buffered
          not --crash prog unknown                                   # ''
          """)
  void aMainMethodBehavesAsAProcess(String command, String expected) {
    String check = expected.isEmpty() ? "" : "CHECK: " + expected;
    TestResult result = run(workspace.options(), "RUN: " + command, check);
    assertThat(result.code()).as(result.log()).isEqualTo(ResultCode.PASS);
  }

  @ParameterizedTest
  @CsvSource({
    "not prog unknown, FAIL, no such deed",
    "not prog descriptor, UNRESOLVED, uses FileDescriptor.out",
    "not prog lit.toml, UNRESOLVED, the relative path",
    "prog hang, TIMEOUT, ''"
  })
  void whatIsNoPlainFailureDoesNotPassUnderNot(String command, ResultCode code, String cause) {
    RunOptions options = workspace.options().timeoutSeconds(code == ResultCode.TIMEOUT ? 1 : 0);
    TestResult result = run(options, "RUN: " + command);
    assertThat(result.code()).isEqualTo(code);
    assertThat(result.log()).contains(cause);
  }

  @Test
  void aClassWithoutAMainMethodIsRefusedAtOnce() {
    assertThatThrownBy(() -> workspace.options().main("x", Quitter.class))
        .hasMessageEndingWith("Quitter has no main method");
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
  void theCommandLineNamesAMainClass() {
    workspace.write("a.test", "RUN: not prog exit");
    assertThat(workspace.jlit("--java-main", "prog=" + Program.class.getName(), ".").status())
        .isZero();
    assertThat(workspace.jlit("--java-main", "prog=Gone", ".").err()).contains("no class Gone");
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
