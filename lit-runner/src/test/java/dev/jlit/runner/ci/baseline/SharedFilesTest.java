package dev.jlit.runner.ci.baseline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.Workspace.Output;
import dev.jlit.runner.util.AtomicFile;
import dev.jlit.runner.util.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that several runs write. */
class SharedFilesTest {
  private static final int MIB = 1 << 20;

  @TempDir Path folder;
  private Workspace suite;

  @BeforeEach
  void makeSuite() {
    suite = new Workspace(folder).withToml();
  }

  @ParameterizedTest
  @CsvSource({"-q, --write-baseline", "diff, --write-snapshot"})
  void runsThatEndTogetherAllKeepTheirEntries(String command, String option) throws IOException {
    List<String> names = List.of("a", "b", "c", "d");
    for (String name : names) {
      suite.write(
          name + ".test",
          "RUN: touch %S/began." + name,
          "RUN: sh -c 'until [ $(ls %S | grep -c began) = 4 ]; do :; done'");
    }
    List<Workspace.Started> runs =
        names.stream().map(name -> suite.start(command, name + ".test", option, "f.json")).toList();
    assertThat(runs).allSatisfy(run -> assertThat(run.finish().status()).isZero());
    assertThat(suite.read("f.json")).contains("a.test", "b.test", "c.test", "d.test");
    assertThat(FileTrees.names(folder)).noneMatch(name -> name.startsWith(".jlit"));
  }

  /** Makes a file one byte longer, many times. */
  public static final class Counter {
    private Counter() {}

    public static void main(String[] args) {
      Path file = Path.of(args[0]);
      for (int i = 0; i < 200; i++) {
        AtomicFile.inTurn(
            file,
            () -> {
              AtomicFile.write(file, new byte[(int) file.toFile().length() + 1]);
              return file;
            });
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void writersTakeTurnsUnderEveryNameOfAFile(boolean isHardLink) throws IOException {
    Path file = Files.createFile(folder.resolve("count"));
    Path link = Files.createDirectory(folder.resolve("sub")).resolve("link");
    Path other = isHardLink ? Files.createLink(link, file) : Files.createSymbolicLink(link, file);
    List<Workspace.Started> writers =
        IntStream.range(0, 4).mapToObj(i -> startCounter(i % 2 == 0 ? file : other)).toList();
    assertThat(writers).allSatisfy(writer -> assertThat(writer.finish().err()).isEmpty());
    assertThat(file).hasSize(800);
  }

  private Workspace.Started startCounter(Path file) {
    List<String> argv = Workspace.command();
    argv.set(argv.size() - 1, Counter.class.getName());
    argv.add(file.toString());
    return suite.launch(argv);
  }

  @Test
  void aBaselineThatAnotherRunTightenedMeanwhileIsNotLoosened() {
    suite.write("a.test", "RUN: true").jlit(".", "--write-baseline=tight.json");
    suite.write("a.test", "RUN: sh -c 'cp %S/tight.json %S/b.json; false'");
    suite.jlit(".", "--write-baseline=loose.json");
    suite.write("b.json", suite.read("loose.json"));
    assertThat(suite.jlit(".", "--baseline=b.json", "--write-baseline=b.json").err())
        .contains("b.json is not written");
    assertThat(suite.read("b.json")).isEqualTo(suite.read("tight.json"));
  }

  @Test
  void noReportReplacesABaselineOrASnapshotEvenOneThatAppearsDuringTheRun() {
    suite.write("b.json", "{\"tests\": [], \"jlitBaseline\": 9, <<<<<<<");
    suite.write("s.json", "\uFEFF{\"jlitSnapshot\": 1}");
    suite.write("a.test", "RUN: cp %S/s.json %S/late.json");
    assertThat(suite.jlit(".", "-o=b.json").err()).contains("b.json, which is a baseline");
    assertThat(suite.path("late.json")).doesNotExist();
    assertThat(suite.jlit(".", "--html=late.json").err()).contains("which is a snapshot");
    assertThat(suite.read("late.json")).isEqualTo(suite.read("s.json"));
  }

  @Test
  void theRunsOfAStepKeepItsSummaryWithinTheLimitAndEachGetsItsVerdictIn() {
    for (int i = 0; i < 20; i++) {
      suite.write(i + ".test", "RUN: echo a | FileCheck %s", "CHECK: " + "b".repeat(200));
    }
    suite.variable("GITHUB_STEP_SUMMARY", "s.md").write("s.md", new byte[MIB - 3000]);
    suite.jlit(".", "--markdown=s.md");
    suite.jlit("0.test", "1.test", "--markdown=s.md");
    assertThat(suite.read("s.md")).contains("20 tests failed", "2 tests failed", "is left out");
    assertThat(suite.path("s.md").toFile().length()).isLessThanOrEqualTo(MIB);

    Output full = suite.write("s.md", new byte[MIB - 5]).jlit("0.test", "--markdown=s.md");
    assertThat(full.err()).contains("the report is left out of s.md");
    assertThat(suite.path("s.md")).hasSize(MIB - 5);
  }
}
