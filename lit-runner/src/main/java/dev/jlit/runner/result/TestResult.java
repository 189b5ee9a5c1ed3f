package dev.jlit.runner.result;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What became of one test.
 *
 * @param source the absolute path of the test's file
 * @param note what the RUN lines do not tell, such as why the test is unsupported; or ""
 * @param noteLine the line of the file that the note is about, or 0
 * @param gpuSearch if it is unsupported for lack of a GPU, what the search for one found
 * @param attempts each run of the script; the last one gave the verdict
 * @param parts for a GoogleTest program, the tests inside it, which reports show in its place
 * @param storedLog gives the log, if the commands that it was made from are no longer held
 */
public record TestResult(
    TestId id,
    String source,
    ResultCode code,
    String note,
    int noteLine,
    @Nullable String gpuSearch,
    List<ScriptResult> attempts,
    int maxAttempts,
    Timing timing,
    List<TestResult> parts,
    FailureAnalysis diagnosis,
    Placement placement,
    Extras extras,
    @Nullable Supplier<String> storedLog) {

  public TestResult {
    attempts = List.copyOf(attempts);
    parts = List.copyOf(parts);
  }

  /** A verdict that was reached without running a script. */
  public static TestResult of(TestId id, String source, ResultCode code, String note, int line) {
    return new TestResult(
        id,
        source,
        code,
        note,
        line,
        null,
        List.of(),
        1,
        Timing.NEVER_RAN,
        List.of(),
        FailureAnalysis.NONE,
        Placement.PLAIN,
        Extras.NONE,
        null);
  }

  public TestResult withAttempts(List<ScriptResult> value, int max) {
    Copy copy = new Copy(this);
    copy.attempts = value;
    copy.maxAttempts = max;
    return copy.done();
  }

  public TestResult withNote(String value) {
    Copy copy = new Copy(this);
    copy.note = value;
    return copy.done();
  }

  public TestResult withGpuSearch(@Nullable String value) {
    Copy copy = new Copy(this);
    copy.gpuSearch = value;
    return copy.done();
  }

  public TestResult withTiming(Timing value) {
    Copy copy = new Copy(this);
    copy.timing = value;
    return copy.done();
  }

  public TestResult withParts(List<TestResult> value) {
    Copy copy = new Copy(this);
    copy.parts = value;
    return copy.done();
  }

  public TestResult withDiagnosis(FailureAnalysis value) {
    Copy copy = new Copy(this);
    copy.diagnosis = value;
    return copy.done();
  }

  public TestResult withPlacement(Placement value) {
    Copy copy = new Copy(this);
    copy.placement = value;
    return copy.done();
  }

  public TestResult withExtras(Extras value) {
    Copy copy = new Copy(this);
    copy.extras = value;
    return copy.done();
  }

  /** The name of its code, or of the suite's own that stands in for it. */
  public String codeName() {
    return extras.ownCode() == null ? code.name() : extras.ownCode().name();
  }

  /**
   * The same result with less to hold: each RUN line keeps its status, but not its commands.
   *
   * @param log gives the full log from now on; null to let the commands' part of it go
   */
  public TestResult withoutCommands(@Nullable Supplier<String> log) {
    List<ScriptResult> brief = new ArrayList<>();
    for (ScriptResult attempt : attempts) {
      List<RunLineResult> lines = new ArrayList<>();
      for (RunLineResult line : attempt.runLines()) {
        lines.add(line.withoutPipelines());
      }
      brief.add(
          new ScriptResult(
              attempt.ending(),
              attempt.exitStatus(),
              attempt.problem(),
              lines,
              attempt.external()));
    }
    Copy copy = new Copy(this);
    copy.attempts = brief;
    copy.storedLog = log;
    return copy.done();
  }

  /** The RUN lines of the last attempt; empty if no script ran. */
  public List<RunLineResult> runLines() {
    return attempts.isEmpty() ? List.of() : attempts.get(attempts.size() - 1).runLines();
  }

  /** How many RUN lines had a command, and passed. */
  public int passedLines() {
    return (int)
        runLines().stream()
            .filter(line -> !line.isEmpty() && line.status() == RunLineResult.Status.PASSED)
            .count();
  }

  /** How many RUN lines have a command. */
  public int totalLines() {
    return (int) runLines().stream().filter(line -> !line.isEmpty()).count();
  }

  /** Why it got its verdict, in short; or "". */
  public String reason() {
    return diagnosis.causes().isEmpty() ? note : diagnosis.causes().get(0).summary();
  }

  /** The full log: every attempt's commands and output, then the note. */
  public String log() {
    if (storedLog != null) {
      return storedLog.get();
    }
    StringBuilder log = new StringBuilder();
    for (int i = 0; i < attempts.size(); i++) {
      if (attempts.size() > 1) {
        log.append(i == 0 ? "" : "\n");
        log.append("Attempt ").append(i + 1).append(" of ").append(maxAttempts).append('\n');
      }
      log.append(attempts.get(i).log());
    }
    for (DeviceUse use : timing.gpus()) {
      log.append("# ").append(use.describe()).append('\n');
    }
    return log.indexOf(note) >= 0 ? log.toString() : log.append(note).toString();
  }

  /** The fields that later stages fill in. */
  private static final class Copy {
    final TestResult original;
    String note;
    @Nullable String gpuSearch;
    List<ScriptResult> attempts;
    int maxAttempts;
    Timing timing;
    List<TestResult> parts;
    FailureAnalysis diagnosis;
    Placement placement;
    Extras extras;
    @Nullable Supplier<String> storedLog;

    Copy(TestResult original) {
      this.original = original;
      note = original.note;
      gpuSearch = original.gpuSearch;
      attempts = original.attempts;
      maxAttempts = original.maxAttempts;
      timing = original.timing;
      parts = original.parts;
      diagnosis = original.diagnosis;
      placement = original.placement;
      extras = original.extras;
      storedLog = original.storedLog;
    }

    TestResult done() {
      return new TestResult(
          original.id,
          original.source,
          original.code,
          note,
          original.noteLine,
          gpuSearch,
          attempts,
          maxAttempts,
          timing,
          parts,
          diagnosis,
          placement,
          extras,
          storedLog);
    }
  }
}
