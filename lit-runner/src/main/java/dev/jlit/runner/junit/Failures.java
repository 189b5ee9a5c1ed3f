package dev.jlit.runner.junit;

import dev.jlit.filecheck.Failure;
import dev.jlit.filecheck.Position;
import dev.jlit.filecheck.Result;
import dev.jlit.runner.ci.baseline.BaselineChange;
import dev.jlit.runner.engine.explain.Diagnoser;
import dev.jlit.runner.result.Cause;
import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.result.FailureAnalysis;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.ScriptResult;
import dev.jlit.runner.result.Termination;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.suite.script.Condition;
import dev.jlit.runner.suite.script.Script;
import dev.jlit.runner.suite.script.ScriptException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.opentest4j.AssertionFailedError;

/** Turns a failed result into an exception whose stack frames are lines of the test. */
final class Failures {
  /** Carries the full log, which is too long for a message that summaries repeat. */
  private static final class Log extends Throwable {
    private static final long serialVersionUID = 1L;

    Log(String text) {
      super("\n" + text, null, false, false);
    }
  }

  private static final int CONTRASTS_SHOWN = 3;

  private final String ending;

  /** Messages end with the command that reruns the test, if there is one. */
  Failures(Optional<String> rerun) {
    ending = rerun.map(command -> "\nRerun: " + command).orElse("");
  }

  /** The failure of one line, as if it were the whole test. */
  Throwable of(TestResult test, RunLineResult line) {
    ScriptResult last = test.attempts().get(test.attempts().size() - 1);
    ScriptResult alone =
        new ScriptResult(
            last.ending(), line.exitStatus(), last.problem(), List.of(line), last.external());
    TestResult part = test.withAttempts(List.of(alone), 1);
    return of(
        test.attempts().size() == 1 && test.diagnosis().faults().size() == 1
            ? part
            : Diagnoser.diagnose(part, Path.of(""), Map.of()));
  }

  /** A test that is worse than in the baseline, which it can be without failing. */
  Throwable of(TestResult test, BaselineChange regression) {
    String words = "worse than in the baseline: " + regression.reason();
    for (String row : regression.wasAndNow(CONTRASTS_SHOWN)) {
      words += "\n  " + row;
    }
    if (!test.diagnosis().causes().isEmpty()) {
      return of(test, "\nThis is " + words);
    }
    Throwable failure = new AssertionFailedError(test.source() + ":1: " + words + ending);
    return completed(failure, test, List.of(frame(test.code().name(), test.source(), 1)));
  }

  Throwable of(TestResult test) {
    return of(test, "");
  }

  private Throwable of(TestResult test, String remark) {
    FailureAnalysis diagnosis = test.diagnosis();
    if (diagnosis.causes().isEmpty()) {
      Throwable killed =
          new NoVerdictException(
              test.id().fullName()
                  + " was cancelled"
                  + (test.note().isBlank() ? "" : ": " + test.note()));
      return completed(killed, test, List.of(frame("RUN", test.source(), 1)));
    }
    Cause cause = diagnosis.causes().get(0);
    int line = test.code() == ResultCode.XPASS ? xfailLine(test) : Math.max(1, cause.line());
    // Editors and consoles make a link of file:line.
    String message =
        "%s:%d: %s: %s\n%s"
                .formatted(
                    cause.file(), line, test.code(), cause.summary(), diagnosis.text().strip())
            + remark
            + ending;
    List<StackTraceElement> frames = new ArrayList<>();
    Failure mismatch = mismatchAt(test, cause);
    if (mismatch != null && mismatch.check().position() != null) {
      frames.add(frame(mismatch.check().name(), cause.file(), line));
    }
    if (cause.runLines().isEmpty()) {
      frames.add(frame(test.code().name(), test.source(), line));
    } else {
      frames.add(frame("RUN", test.source(), cause.runLines().get(0)));
    }
    Throwable thrown = test.code() == ResultCode.FAIL ? thrownAt(test, cause) : null;
    Throwable failure =
        thrown == null
            ? exception(test.code(), message, mismatch)
            : new AssertionFailedError(message, thrown);
    return completed(failure, test, frames);
  }

  private static Throwable exception(ResultCode code, String message, @Nullable Failure mismatch) {
    if (mismatch != null) {
      return new AssertionFailedError(message, mismatch.expected(), mismatch.actual());
    }
    return code == ResultCode.FAIL || code == ResultCode.XPASS
        ? new AssertionFailedError(message)
        : new NoVerdictException(message);
  }

  /** What a Java command threw, if that is the cause. */
  private static @Nullable Throwable thrownAt(TestResult test, Cause cause) {
    for (RunLineResult line : test.runLines()) {
      for (CommandResult command : line.culprits()) {
        if (cause.runLines().contains(line.line())
            && command.termination() instanceof Termination.Threw threw) {
          return threw.exception();
        }
      }
    }
    return null;
  }

  /** The directive that the cause is about. A check whose producer crashed is not to blame. */
  private static @Nullable Failure mismatchAt(TestResult test, Cause cause) {
    for (RunLineResult line : test.runLines()) {
      for (CommandResult command : line.commands()) {
        Result check = command.check();
        if (check != null
            && !check.failures().isEmpty()
            && cause.runLines().contains(line.line())) {
          Position position = check.failures().get(0).check().position();
          if (cause.line() == (position == null ? 0 : position.line())) {
            return check.failures().get(0);
          }
        }
      }
    }
    return null;
  }

  private static int xfailLine(TestResult test) {
    try {
      List<Condition> conditions = Script.read(Path.of(test.source())).expectedFailures();
      return conditions.isEmpty() ? 1 : conditions.get(0).line();
    } catch (ScriptException e) {
      return 1;
    }
  }

  private static StackTraceElement frame(String directive, String file, int line) {
    return new StackTraceElement("lit", directive, file, Math.max(1, line));
  }

  private static Throwable completed(
      Throwable failure, TestResult test, List<StackTraceElement> frames) {
    failure.setStackTrace(frames.toArray(new StackTraceElement[0]));
    if (!test.attempts().isEmpty()) {
      failure.addSuppressed(new Log(test.log()));
    }
    for (TestResult part : test.parts()) {
      if (part.code().isFailure()) {
        failure.addSuppressed(new Log(part.id().fullName() + "\n" + part.log()));
      }
    }
    return failure;
  }
}
