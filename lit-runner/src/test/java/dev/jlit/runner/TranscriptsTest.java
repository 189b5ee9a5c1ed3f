package dev.jlit.runner;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Holds what the front ends print and write to recorded transcripts, in which each line that starts
 * with {@code $} is a command. After an intended change, {@code -Drecord} rewrites them.
 */
class TranscriptsTest {
  private static final Path FOLDER = Path.of("src/test/resources/dev/jlit/runner/transcripts");

  @TempDir Path root;

  @ParameterizedTest
  @ValueSource(strings = {"options", "runs", "gate", "matrix", "rewriting", "junit"})
  void eachCommandPrintsWhatWasRecorded(String name) throws IOException {
    Workspace workspace = TwoCompilers.suiteIn(root);
    Path file = FOLDER.resolve(name + ".txt");
    StringBuilder transcript = new StringBuilder();
    for (String line : Files.readAllLines(file)) {
      if (line.startsWith("$ ")) {
        Workspace.Output output =
            workspace.script("exec 2>&1", TwoCompilers.DEFINE_JUNIT, line.substring(2));
        transcript.append(line + "\n" + TwoCompilers.withoutTimes(output.out(), root));
        transcript.append(output.status() == 0 ? "\n" : "[exit " + output.status() + "]\n\n");
      }
    }
    if (System.getProperty("record") != null) {
      Files.writeString(file, transcript);
    }
    assertThat(transcript.toString()).isEqualTo(Files.readString(file));
  }
}
