package dev.jlit.runner.junit;

import dev.jlit.filecheck.Failure;
import dev.jlit.filecheck.Position;
import dev.jlit.filecheck.Result;
import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.ScriptResult;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.script.Condition;
import dev.jlit.runner.script.Script;
import dev.jlit.runner.script.ScriptException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.opentest4j.AssertionFailedError;

/** Turns a failed result into an exception whose stack frames are lines of the test. */
final class Failures {
  private final TestResult result;
  private final List<StackTraceElement> frames = new ArrayList<>();

  private Failures(TestResult result) {
    this.result = result;
  }

  static Throwable of(TestResult result) {
    for (RunLineResult line : result.runLines()) {
      if (line.status() == RunLineResult.Status.FAILED) {
        return of(result, line);
      }
    }
    Failures failures = new Failures(result);
    return failures.framed(failures.ofWholeFile());
  }

  static Throwable of(TestResult result, RunLineResult line) {
    Failures failures = new Failures(result);
    Throwable failure = failures.ofLine(line);
    failures.addFrame("RUN", result.source(), line.line());
    return failures.framed(failure);
  }

  private Throwable ofWholeFile() {
    if (result.code() == ResultCode.XPASS) {
      int line = xfailLine();
      addFrame("XFAIL", result.source(), line);
      return new AssertionFailedError(headline(result.source(), line, result.note()));
    }
    addFrame(result.code().name(), result.source(), result.noteLine());
    StringBuilder message = new StringBuilder(result.code() + ": " + result.id().fullName());
    message.append('\n').append(result.log());
    for (TestResult part : result.parts()) {
      if (part.code().isFailure()) {
        message.append('\n').append(part.id().fullName()).append('\n').append(part.log());
      }
    }
    return failure(message.toString());
  }

  private Throwable ofLine(RunLineResult line) {
    for (CommandResult command : line.commands()) {
      Result check = command.check();
      boolean mismatch = check != null && command.status() != 0 && !check.failures().isEmpty();
      if (check != null && mismatch && result.code() == ResultCode.FAIL) {
        Path checkFile = Path.of(command.folder()).resolve(check.checkFile()).normalize();
        return ofMismatch(line, checkFile.toString(), check.failures().get(0));
      }
    }
    String cause = result.note().isBlank() ? "exit status " + line.exitStatus() : result.note();
    return failure(headline(result.source(), line.line(), cause) + details(line));
  }

  private Throwable ofMismatch(RunLineResult line, String checkFile, Failure failure) {
    Position position = failure.check().position();
    String headline = headline(result.source(), line.line(), failure.message());
    if (position != null) {
      addFrame(failure.check().name(), checkFile, position.line());
      headline = headline(checkFile, position.line(), failure.message());
    }
    return new AssertionFailedError(headline + details(line), failure.expected(), failure.actual());
  }

  /** Starts with {@code file:line:}, which editors and consoles make a link of. */
  private String headline(String file, int line, String cause) {
    return file + ":" + Math.max(1, line) + ": " + result.code() + ": " + cause;
  }

  private String details(RunLineResult line) {
    ScriptResult last = result.attempts().get(result.attempts().size() - 1);
    ScriptResult alone =
        new ScriptResult(
            last.ending(), line.exitStatus(), last.problem(), List.of(line), last.external());
    return "\n" + alone.log();
  }

  private Throwable failure(String message) {
    return result.code() == ResultCode.FAIL
        ? new AssertionFailedError(message)
        : new NoVerdictException(message);
  }

  private int xfailLine() {
    try {
      List<Condition> conditions = Script.read(Path.of(result.source())).expectedFailures();
      return conditions.isEmpty() ? 1 : conditions.get(0).line();
    } catch (ScriptException e) {
      return 1;
    }
  }

  private void addFrame(String directive, String file, int line) {
    frames.add(new StackTraceElement("lit", directive, file, Math.max(1, line)));
  }

  private Throwable framed(Throwable failure) {
    failure.setStackTrace(frames.toArray(new StackTraceElement[0]));
    return failure;
  }
}
