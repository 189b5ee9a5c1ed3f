package dev.jlit.runner.workflow;

import dev.jlit.runner.ci.baseline.BaselineShare;
import dev.jlit.runner.ci.baseline.Judgement;
import dev.jlit.runner.ci.report.ReportWriter;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.rewrite.Update;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.support.Message;
import dev.jlit.runner.util.AtomicFile;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Optional;

/**
 * The callbacks through which a {@link Workflow} reports to the command line, JUnit or a caller of
 * the API.
 */
@FunctionalInterface
public interface FrontEnd {
  /** Notes and warnings of the configs and the runner. */
  void say(Message message);

  /** What became of a baseline or a report, which even a quiet run shows. */
  default void announce(Message message) {
    say(message);
  }

  /** The variable of the environment that gave a setting on which no baseline may rest. */
  default Optional<String> strayVariable() {
    return Optional.empty();
  }

  /** Whether these suites may leave the param unread, since it is meant for others too. */
  default boolean excusesUnreadParam(String param) {
    return false;
  }

  /** What sets this run apart from the others that share its baseline. */
  default BaselineShare baselineShare(RunOptions options) {
    return BaselineShare.WHOLE;
  }

  /** Whether the filter may match none of these tests, since it is meant for others too. */
  default boolean excusesUnmatchedFilter() {
    return false;
  }

  /** Whether to call {@link #judged} even for a run without a baseline, a matrix or a report. */
  default boolean wantsJudgement() {
    return false;
  }

  /** The setting as this front end's users spell it. */
  default String nameOf(Setting setting) {
    return setting.flagName();
  }

  /** How to repeat this run so that it writes the baseline. */
  default String commandToWrite(Path baseline) {
    return "run again with writeBaseline";
  }

  /** Called for each failed test when tests are updated. */
  default void updated(TestCase test, Update update) {
    String name = test.id().testName();
    if (update instanceof Update.Applied applied) {
      announce(
          Message.note(("updated " + name + "\n" + String.join("\n", applied.diff())).strip()));
    } else if (update instanceof Update.Refused refused) {
      announce(Message.warning(name + " was not updated: " + refused.reason()));
    }
  }

  /** Called when the tests have run and been updated, before anything is written. */
  default void finished(RunResult result) {}

  /** Called when the reports are written, and before the baseline is. */
  default void judged(Judgement judgement) {}

  /** The stream of this process that the file stands for, if any. */
  default Optional<PrintStream> streamAt(Path file) {
    return Optional.empty();
  }

  /** Puts a report in its file. */
  default void write(Path file, AtomicFile.Text report, ReportWriter writer) {
    writer.write(file, report);
  }
}
