package dev.jlit.runner.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.run.PlannedTest;
import dev.jlit.runner.run.ReportFormat;
import dev.jlit.runner.run.RunListener;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.run.Target;
import dev.jlit.runner.run.TestRun;
import dev.jlit.runner.support.Message;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a caller of the API gets after the tests have run. */
class WorkflowTest {
  @TempDir Path folder;

  @Test
  void anInterruptedRunWritesItsReports() {
    Workspace suite = new Workspace(folder).withToml().write("a.test", "RUN: sleep 60");
    RunOptions options = suite.options();
    options.reporting().report(ReportFormat.JSON, Path.of("r.json"));
    Thread caller = Thread.currentThread();
    RunListener interrupter =
        new RunListener() {
          @Override
          public void started(PlannedTest test) {
            caller.interrupt();
          }

          @Override
          public void finished(PlannedTest test, TestResult result) {}
        };

    try (TestRun run = TestRun.discover(folder, options)) {
      assertThat(run.execute(interrupter).isComplete()).isFalse();
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }

    assertThat(suite.read("r.json")).contains("SKIPPED");
    assertThat(folder.toFile().list()).noneMatch(name -> name.startsWith(".jlit-"));
  }

  @Test
  void eachExecutionGetsAUniqueReportOfItsOwn() {
    RunOptions options = new Workspace(folder).withToml().write("a.test", "RUN: true").options();
    options.reporting().report(ReportFormat.JSON, Path.of("r.json")).uniqueNames(true);

    try (TestRun run = TestRun.discover(folder, options)) {
      run.execute(RunListener.NONE);
      run.execute(RunListener.NONE);
    }

    assertThat(folder.toFile().list()).filteredOn(name -> name.endsWith(".json")).hasSize(2);
  }

  @Test
  void theCallerHearsWhatWasUpdatedAndWhyTheRestWasNot() {
    Workspace suite =
        new Workspace(folder)
            .withToml()
            .write("a.test", "RUN: echo value is 2 | FileCheck %s", "CHECK: value is 1")
            .write("b.test", "RUN: false");
    List<Message> said = new ArrayList<>();

    try (TestRun run =
        TestRun.discover(
            List.of(Target.of(folder)), suite.options().updateTests(true), said::add)) {
      run.execute(RunListener.NONE);
    }

    assertThat(said)
        .extracting(Message::labelled)
        .satisfiesExactly(
            note -> assertThat(note).contains("note: updated", "a.test", "+CHECK: value is 2"),
            warning -> assertThat(warning).contains("warning:", "b.test was not updated", "false"));
  }
}
