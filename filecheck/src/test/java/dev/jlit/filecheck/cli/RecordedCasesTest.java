package dev.jlit.filecheck.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.jlit.filecheck.cli.RecordedCase.Answer;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Replays the answers of LLVM 22's FileCheck. To add a case, write it without an answer and run
 * this class with {@code JLIT_RECORD=1} in the environment.
 */
class RecordedCasesTest {
  private static final Path CASES = Path.of("src/test/resources/dev/jlit/filecheck/cli");

  @TempDir Path folder;

  @TestFactory
  List<DynamicTest> statusAndOutputAreTheRecordedOnes() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    for (Path file : caseFiles()) {
      for (RecordedCase recorded : RecordedCase.read(file)) {
        tests.add(dynamicTest(file.getFileName() + ": " + recorded.name(), () -> replay(recorded)));
      }
    }
    return tests;
  }

  @Test
  void theRecordedAnswersAreStillLlvms() throws Exception {
    Optional<Path> reference =
        Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
            .map(entry -> Path.of(entry, "FileCheck-22"))
            .filter(Files::isExecutable)
            .findFirst();
    assumeTrue(reference.isPresent() || System.getenv("CI") != null, "needs FileCheck-22");
    for (Path file : caseFiles()) {
      List<RecordedCase> fresh = new ArrayList<>();
      for (RecordedCase recorded : RecordedCase.read(file)) {
        fresh.add(recorded.withAnswer(ask(reference.orElseThrow(), recorded)));
      }
      if (System.getenv("JLIT_RECORD") != null) {
        RecordedCase.write(file, fresh);
      }
      assertThat(RecordedCase.read(file)).containsExactlyElementsOf(fresh);
    }
  }

  private void replay(RecordedCase recorded) throws IOException {
    Invocation run = Invocation.run(folder, Map.of(), recorded.input(), recorded.prepare(folder));
    assertThat(run.stderr()).isEqualTo(recorded.answer().output());
    assertThat(run.status()).isEqualTo(recorded.answer().status());
  }

  private Answer ask(Path reference, RecordedCase recorded) throws Exception {
    List<String> command = new ArrayList<>(recorded.prepare(folder));
    command.add(0, reference.toString());
    Path input = Files.writeString(folder.resolve("input"), recorded.input(), ISO_8859_1);
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().remove("FILECHECK_OPTS");
    Process process = builder.redirectInput(input.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), ISO_8859_1);
    return new Answer(
        process.waitFor(),
        output.replace(reference.toString(), "FileCheck").replace("FileCheck-22", "FileCheck"));
  }

  private static List<Path> caseFiles() throws IOException {
    try (Stream<Path> files = Files.list(CASES)) {
      return files.filter(file -> file.toString().endsWith(".cases")).sorted().toList();
    }
  }
}
