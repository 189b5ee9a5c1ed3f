package dev.jlit.runner.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.run.RunOptions;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Semaphore;
import java.util.function.ToIntBiFunction;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ToolCommandTest {
  @TempDir Path root;
  private Workspace workspace;

  private record Fake(String name, ToIntBiFunction<PrintWriter, PrintWriter> body)
      implements ToolProvider {
    @Override
    public int run(PrintWriter out, PrintWriter err, String... args) {
      return body.applyAsInt(out, err);
    }
  }

  @BeforeEach
  void startSuite() {
    workspace = new Workspace(root).withToml().write("A.java", "class A { int answer; }");
  }

  private TestResult run(RunOptions options, String... lines) {
    workspace.write("a.test", lines);
    Stream.of("javac", "javap", "jar").map(ToolCommand::find).forEach(options::tool);
    return workspace.run(options).tests().get(0);
  }

  private TestResult run(String... lines) {
    return run(workspace.options(), lines);
  }

  private static void assertPassed(TestResult result) {
    assertThat(result.code()).as(result.log()).isEqualTo(ResultCode.PASS);
  }

  @Test
  void theJdksToolsRunInPipelinesUnderBothSpellings() {
    assertPassed(
        run(
            "RUN: %javac -d %t %S/A.java",
            "RUN: jar cf %t.jar -C %t .",
            "RUN: javap -cp %t.jar A | FileCheck %s",
            "CHECK: int answer;"));
  }

  @Test
  void theClassPathIsTheTestsFolderAndNotTheJvms() {
    workspace.write("B.java", "class B { A found; org.junit.jupiter.api.Test hidden; }");
    assertPassed(
        run(
            "RUN: not javac -d %t %S/B.java 2>&1 | FileCheck %s",
            "CHECK: package org.junit.jupiter.api does not exist", "CHECK: {{^}}1 error"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "not javac A.java",
        "javac --class-path=/nowhere:. -d %t %S/A.java",
        "echo A.java > %t.args && javac @%t.args",
        "javap -cp src A",
        "jar xf %t.jar"
      })
  void aRelativePathIsUnresolvedEvenUnderNotAndXfail(String command) {
    TestResult result = run("XFAIL: *", "RUN: " + command);
    assertThat(result.code()).isEqualTo(ResultCode.UNRESOLVED);
    assertThat(result.note()).contains("runs inside the JVM, not in the test's folder");
  }

  @Test
  void anOutputThatWentToTheJvmsFolderIsReported() {
    Path stray = Path.of("").toAbsolutePath().relativize(root.resolve("stray"));
    // From the test's own folder, the same words lead elsewhere.
    TestResult result = run("RUN: javac -d '" + stray + "' %S/A.java");
    assertThat(result.code()).isEqualTo(ResultCode.UNRESOLVED);
    assertThat(result.note()).contains("it wrote '" + stray + "'");
  }

  @Test
  void aWordMayHappenToNameAFolder() {
    workspace.write("build/kept.txt", "");
    RunOptions options = workspace.options().tool(new Fake("toy", (out, err) -> 0));
    assertPassed(run(options, "RUN: toy build %s", "RUN: toy --phase src"));
    assertThat(run(options, "RUN: toy -o build").code()).isEqualTo(ResultCode.UNRESOLVED);
  }

  @Test
  void bothStreamsKeepTheirOrderAndAreUtf8() {
    Fake tool =
        new Fake(
            "both",
            (out, err) -> {
              for (int i = 0; i < 1000; i++) {
                (i % 2 == 0 ? out : err).println("é" + i);
              }
              return 3;
            });
    assertPassed(
        run(
            workspace.options().tool(tool),
            "RUN: not both 2>&1 | FileCheck %s",
            "CHECK: é998",
            "CHECK-NEXT: é999"));
  }

  @Test
  void aCrashIsNotTheFailureThatNotExpects() {
    Fake tool = new Fake("crash", (out, err) -> Integer.parseInt("bug"));
    TestResult result = run(workspace.options().tool(tool), "RUN: not crash");
    assertThat(result.code()).isEqualTo(ResultCode.FAIL);
    assertThat(result.log()).contains("NumberFormatException");
  }

  @Test
  void aTimeoutHoldsForAToolThatIgnoresInterrupts() {
    Semaphore never = new Semaphore(0);
    Fake tool =
        new Fake(
            "hang",
            (out, err) -> {
              never.acquireUninterruptibly();
              return 0;
            });
    RunOptions options = workspace.options().tool(tool).timeoutSeconds(1);
    assertThat(run(options, "RUN: hang").code()).isEqualTo(ResultCode.TIMEOUT);
    never.release();
  }

  @Test
  void theCommandLineNamesTools() {
    workspace.write("a.test", "RUN: %javap java.lang.Runnable").variable("PATH", "");
    assertThat(workspace.jlit("--java-tool", "javap", ".").status()).isZero();
    assertThat(workspace.jlit("--java-tool", "nonesuch", ".").err())
        .contains("ToolProvider called nonesuch");
  }
}
