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
        "(TOOL layout) > %t.N"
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
  void aCommandThatFeedsFileCheckAvoidsTheLayoutOfAnEarlierOutput() throws Exception {
    open(List.of("TOOL layout > %t", CHECKED));

    assertThat(warmStarts(run("a.test"))).isEqualTo(1);
  }

  @Test
  void eachAttemptAndEachLaterRunHasOtherLayouts() throws Exception {
    open(List.of(CHECKED, "false\nALLOW_RETRIES: 1"));

    TestResult first = run("a.test");

    assertThat(first.attempts()).hasSize(2);
    assertThat(warmStarts(first)).isEqualTo(1);
    assertThat(warmStarts(run("a.test"))).isZero();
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
