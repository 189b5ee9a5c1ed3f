package dev.jlit.filecheck.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.filecheck.Result;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileCheckCommandTest {
  @TempDir Path folder;

  @BeforeEach
  void writeChecks() throws IOException {
    Files.writeString(folder.resolve("my checks"), "CHECK: load\nGPU: kernel\n");
  }

  private Invocation run(String stdin, String... args) {
    return Invocation.run(folder, Map.of(), stdin, List.of(args));
  }

  @Test
  void relativePathsAreResolvedAgainstTheGivenFolder() throws IOException {
    Files.writeString(folder.resolve("out"), "store\n");
    Invocation run = run("load\n", "my checks", "--input-file", "out");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.result().checkFile()).isEqualTo("my checks");
    assertThat(run.result().inputFile()).isEqualTo("out");
    assertThat(run.result().diagnostic()).isEqualTo(run.stderr());
  }

  @Test
  void devStdinIsTheCommandsInputAndNotTheJvms() {
    assertThat(run("load\n", "my checks", "--input-file=/dev/stdin").status()).isZero();
  }

  @Test
  void theChecksMayComeFromStandardInput() {
    Invocation run = run("CHECK: absent\n", "-", "--input-file=my checks");
    assertThat(run.stderr()).startsWith("<stdin>:1:8: error: CHECK: expected string not found");
  }

  @Test
  void optionsFromTheEnvironmentComeBeforeTheArguments() {
    Map<String, String> env = Map.of("FILECHECK_OPTS", "--ignore-case '--check-prefix' GPU");
    assertThat(Invocation.run(folder, env, "KERNEL", List.of("my checks")).status()).isZero();
    List<String> overriding = List.of("my checks", "--ignore-case=0");
    assertThat(Invocation.run(folder, env, "KERNEL", overriding).status()).isEqualTo(1);
  }

  @Test
  void responseFilesNestAndMayHaveAByteOrderMarkAndCrlf() throws IOException {
    Files.writeString(folder.resolve("outer"), "\uFEFF\"my checks\"\r\n@inner\r\n");
    Files.writeString(folder.resolve("inner"), "--check-prefix=G\\PU");
    assertThat(run("kernel\n", "@outer").status()).isZero();
  }

  @Test
  void aResponseFileThatIncludesItselfIsRefused() throws IOException {
    Files.writeString(folder.resolve("loop"), "-v @loop");
    Invocation run = run("load\n", "my checks", "@loop");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.stderr()).startsWith("recursive expansion of: ");
  }

  @Test
  void aFileThatCannotBeReadIsNamedWithTheReason() {
    assertThat(run("", "absent").stderr())
        .isEqualTo("Could not open check file 'absent': No such file or directory\n");
    assertThat(run("", "my checks", "--input-file=.").stderr())
        .isEqualTo("Could not open input file '.': Is a directory\n");
  }

  @Test
  void theHelpDescribesEveryOption() {
    Invocation run = run("", "--help");
    assertThat(run.status()).isZero();
    for (Flag flag : Flag.values()) {
      if (!flag.word().startsWith("help-")) {
        assertThat(run.stdout()).contains("-" + flag.word());
      }
    }
  }

  @Test
  void theDumpsHelpAndTheVersionNeedNoCheckFile() {
    assertThat(run("", "-dump-input=help").stdout()).contains("X~~");
    assertThat(run("", "--version").stdout()).contains("jlit FileCheck", "LLVM version 22");
  }

  @Test
  void llvmsInternalOptionsAreRefusedRatherThanIgnored() {
    Invocation run = run("load\n", "my checks", "--stats");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.stderr()).contains("Unknown command line argument '--stats'");
  }

  @Test
  void theResultHasNoColourEvenIfTheOutputDoes() {
    Invocation run = run("store\n", "my checks", "--color");
    assertThat(run.stderr()).contains("\u001b[");
    assertThat(run.result().diagnostic()).isEqualTo(run("store\n", "my checks").stderr());
  }

  @Test
  void malformedChecksComeBackAsAResult() {
    Invocation run = run("load\n", "my checks", "--check-prefix=CPU");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.result().problem().reason()).isEqualTo(Result.Reason.INVALID_CHECKS);
  }

  @Test
  void theSingularPrefixOptionTakesAList() {
    assertThat(run("load\nkernel\n", "my checks", "--check-prefix=CHECK,GPU").status()).isZero();
    assertThat(run("load\n", "my checks", "--check-prefix=CHECK,GPU").status()).isEqualTo(1);
  }

  @Test
  void aMalformedImplicitNotIsAnErrorThoughTheInputWouldPass() {
    Invocation run = run("load\n", "my checks", "--implicit-check-not=zz{{(}}");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.stderr()).startsWith("command line:1:26: error: invalid regex");
  }

  @Test
  void aStreamThatFailsGivesNoVerdict() throws IOException {
    OutputStream closed = OutputStream.nullOutputStream();
    closed.close();
    for (String arg : List.of("--help", "--no-such-flag", "my checks")) {
      InputStream in = new ByteArrayInputStream("store\n".getBytes(UTF_8));
      assertThat(FileCheckCommand.run(List.of(arg), folder, Map.of(), in, closed, closed).gaveUp())
          .as(arg)
          .isTrue();
    }
  }

  @Test
  void theProcessReadsAPipeAndExitsWithTheStatus() throws Exception {
    Process process = start("store\n".getBytes(UTF_8), "my checks");
    assertThat(new String(process.getErrorStream().readAllBytes(), UTF_8))
        .contains("my checks:1:8: error: CHECK: expected string not found in input\n");
    assertThat(process.waitFor()).isEqualTo(1);
  }

  @Test
  void theProcessTellsNoVerdictFromLlvmsErrorsIfAsked() throws Exception {
    assertThat(start("load\n".getBytes(UTF_16), "my checks").waitFor()).isEqualTo(99);
    assertThat(start(new byte[0], "--typo").waitFor()).isEqualTo(99);
    assertThat(start(new byte[0], "my checks").waitFor()).isEqualTo(2);
  }

  private Process start(byte[] input, String checks) throws Exception {
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    Path classes = Path.of(Main.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    String status = "-Djlit.noVerdictStatus=99";
    Process process =
        new ProcessBuilder(
                java.toString(), status, "-cp", classes.toString(), Main.class.getName(), checks)
            .directory(folder.toFile())
            .start();
    try (OutputStream stdin = process.getOutputStream()) {
      stdin.write(input);
    }
    return process;
  }
}
