package dev.jlit.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Tools;
import dev.jlit.runner.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SignalTest {
  @ParameterizedTest
  @CsvSource({"TERM, 143", "HUP, 129"})
  void aSignalKillsEveryTestAndStillWritesTheReport(String signal, int status, @TempDir Path folder)
      throws IOException, InterruptedException {
    Tools.require("perl");
    Workspace suite = new Workspace(folder).withToml();
    suite.write("a.test", "RUN: true");
    suite.write("b.test", "RUN: sh -c 'trap \"\" TERM; sleep 600 & echo $! > p; mv p pid; wait'");
    suite.write("c.test", "RUN: true");
    // A build under nohup would pass its deafness to HUP on.
    List<String> argv = new ArrayList<>(List.of("perl", "-e", "$SIG{HUP} = 'DEFAULT'; exec @ARGV"));
    argv.addAll(Workspace.command());
    argv.addAll(List.of("-j1", "-o", "out.json", "."));
    Workspace.Started jlit = suite.launch(argv);
    Workspace.await(() -> Files.exists(suite.path("pid")));

    new ProcessBuilder("sh", "-c", "kill -" + signal + " " + jlit.process().pid())
        .start()
        .waitFor();

    assertThat(jlit.finish().status()).isEqualTo(status);
    assertThat(suite.read("out.json")).containsSubsequence("\"PASS\"", "SKIPPED", "never ran");
    long grandchild = Long.parseLong(suite.read("pid").strip());
    Workspace.await(() -> !Workspace.isRunning(grandchild));
  }
}
