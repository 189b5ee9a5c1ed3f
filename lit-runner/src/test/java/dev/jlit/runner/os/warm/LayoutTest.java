package dev.jlit.runner.os.warm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.suite.config.TestCase;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which commands of a test share the addresses of a holder. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class LayoutTest extends WithFakeTool {
  private static final String CHECKED = "TOOL layout | FileCheck %S/checks";

  private Session session;

  @AfterEach
  void endSession() {
    session.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "TOOL layout > %t.N",
        "TOOL layout %t.N",
        "TOOL layout %S/Output/a.test.tmp.N | FileCheck %S/checks",
        "cd %S/Output; TOOL layout a.test.tmp.N | FileCheck %S/checks",
        "TOOL layout | tee %t.N | FileCheck %S/checks",
        "TOOL layout | TOOL copy > %t.N",
        "(TOOL layout) > %t.N",
        "TOOL layout %t.N | count 1",
        "TOOL layout Output/a.test.tmp.N | count 1",
        "env OUT=%t.N TOOL layout-to-variable | count 0",
        "export OUT=%t.N; TOOL layout-to-variable | count 0",
        "echo old > old.N; TOOL layout old.N | count 1; cp old.N %t.N",
        "cd %S/Output; TOOL layout a.test.tmp.N -o a.test.tmp.N | FileCheck %S/checks",
        "TOOL layout > %t; cp %t %t.N",
        "TOOL layout > %t; TOOL copy < %t > %t.N",
        "mkdir -p %t.d/e; echo > %t.d/e/f; TOOL fill %t.d | FileCheck %S/checks; cp %t.d/e/f %t.N"
      })
  void commandsThatLeaveOutputNeverShareALayout(String line) throws Exception {
    open(IntStream.range(0, 6).mapToObj(n -> line.replace(".N", "." + n)).toList());

    assertThat(warmStarts(run("a.test"))).isPositive();
    assertThat(IntStream.range(0, 6).mapToObj(this::written)).doesNotHaveDuplicates();
  }

  @Test
  void commandsThatFeedOnlyFileCheckShareOneEvenIfTheyReadAFile() throws Exception {
    String reads = "TOOL layout /dev/null %t | FileCheck %S/checks";
    open(List.of("touch %t", CHECKED, CHECKED, reads, reads, CHECKED));

    assertThat(warmStarts(run("a.test"))).isEqualTo(5);
    assertThat(tool.holders()).hasSize(1);
  }

  @Test
  void soDoThoseThatNameAFolderOrAnOutputWhichTheyLeaveAlone() throws Exception {
    String names = "TOOL layout /dev/null %t.d -o %t.d/none | count 1";
    open(List.of("mkdir -p %t.d/e; touch %t.d/e/f", names, names, names));

    assertThat(warmStarts(run("a.test"))).isEqualTo(3);
    assertThat(tool.holders()).hasSize(1);
  }

  @Test
  void soDoThoseOfAScriptThatOverwritesOneFile() throws Exception {
    String check = "FileCheck %S/checks < %t";
    open(List.of("TOOL layout > %t", check, "TOOL layout -o %t", "TOOL nothing", CHECKED));

    assertThat(warmStarts(run("a.test"))).isEqualTo(4);
    assertThat(tool.holders()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "TOOL layout | not FileCheck %t --check-prefix=layout",
        "TOOL layout >> %t; not FileCheck %S/twice < %t",
        "TOOL layout > %t.1; cat %t %t.1 | not FileCheck %S/twice",
        "cd %S/Output; TOOL layout >> a.test.tmp; not FileCheck %S/twice < %t"
      })
  void aCommandAvoidsTheLayoutOfAnOutputThatItCanMeet(String second) throws Exception {
    open(List.of(second.contains("prefix") ? "TOOL expect > %t" : "TOOL layout > %t", second));

    TestResult result = run("a.test");

    assertThat(warmStarts(result)).isPositive();
    assertThat(result.code()).isEqualTo(ResultCode.PASS);
  }

  @Test
  void soDoesOneWhoseSideFilesALoneCheckCompares() throws Exception {
    open(List.of("TOOL beside -o %t .0", "TOOL beside -o %t .1", "not FileCheck %t.0 < %t.1"));

    TestResult result = run("a.test");

    assertThat(warmStarts(result)).isPositive();
    assertThat(written(0)).isNotEqualTo(written(1));
  }

  @Test
  void eachAttemptAndEachLaterRunHasOtherLayouts() throws Exception {
    open(List.of("TOOL layout\nALLOW_RETRIES: 1", "TOOL exit 1"));

    List<CommandResult> firsts =
        Stream.of(run("a.test"), run("a.test"))
            .flatMap(result -> result.attempts().stream())
            .map(attempt -> attempt.runLines().get(0).pipelines().get(0).commands().get(0))
            .toList();

    assertThat(firsts).hasSize(4).anyMatch(CommandResult::warm);
    assertThat(firsts).extracting(CommandResult::stdout).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @CsvSource({"true, 2", "not cmp %t.0 %t.1, 1", "not diff %t.0 %t.1, 1"})
  void aSecondHolderServesATestUnlessThatComparesOutputs(String last, int warm) throws Exception {
    open(List.of("TOOL layout > %t.0", "TOOL layout > %t.1", last));
    // That test has ruled out the first holder, so it is warm again only with a second.
    Workspace.await(() -> warmStarts(run("warm-up.test")) > 0);

    assertThat(warmStarts(run("a.test"))).isEqualTo(warm);
  }

  /** Opens a suite with these RUN lines in a.test, and waits until the tool has one holder. */
  private void open(List<String> commands) throws InterruptedException {
    String program = tool.program().toString();
    new Workspace(folder)
        .withToml()
        .write("checks", "CHECK: layout")
        .write("twice", "CHECK: layout [[ADDRESS:.*]]\nCHECK: layout [[ADDRESS]]")
        .write("a.test", ("RUN: " + String.join("\nRUN: ", commands)).replace("TOOL", program))
        .write("warm-up.test", "RUN: " + CHECKED.replace("TOOL", program));
    session = Session.open(folder, new RunOptions().keepPassingOutput(true));
    assertThat(run("warm-up.test").code()).isEqualTo(ResultCode.PASS);
    Workspace.await(() -> warmStarts(run("warm-up.test")) > 0);
  }

  private TestResult run(String name) {
    TestCase test =
        session.discovered().stream().filter(t -> t.path().equals(name)).findAny().orElseThrow();
    return session.runAlone(test, session.options());
  }

  private static long warmStarts(TestResult result) {
    return result.attempts().stream()
        .flatMap(attempt -> attempt.runLines().stream())
        .flatMap(line -> line.pipelines().stream())
        .flatMap(pipeline -> pipeline.commands().stream())
        .filter(CommandResult::warm)
        .count();
  }

  private String written(int number) {
    try {
      return Files.readString(folder.resolve("Output/a.test.tmp." + number));
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }
}
