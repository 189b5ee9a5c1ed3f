package dev.jlit.runner.ci.store;

import static dev.jlit.runner.util.Fields.required;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import dev.jlit.runner.engine.explain.FingerprintStore;
import dev.jlit.runner.result.Cause;
import dev.jlit.runner.result.DeviceUse;
import dev.jlit.runner.result.Ending;
import dev.jlit.runner.result.Extras;
import dev.jlit.runner.result.FailureAnalysis;
import dev.jlit.runner.result.Fingerprint;
import dev.jlit.runner.result.LineFault;
import dev.jlit.runner.result.MismatchView;
import dev.jlit.runner.result.Placement;
import dev.jlit.runner.result.Rerun;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.RunSetup;
import dev.jlit.runner.result.ScriptResult;
import dev.jlit.runner.result.TestId;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.result.Timing;
import dev.jlit.runner.util.TextStore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One result as it is stored: an entry of a result file's {@code tests}, and of the HTML page's
 * data. The first four fields are lit's. Users keep these files, so fields may be added, but none
 * renamed, removed or given another meaning. Those that may be null are left out where the others
 * imply them, as in the files of the first release.
 */
public record StoredTest(
    String code,
    double elapsed,
    String name,
    String output,
    String suite,
    String path,
    String cell,
    String file,
    String program,
    int shard,
    boolean selected,
    double start,
    int worker,
    @Nullable List<DeviceUse> gpus,
    String note,
    int noteLine,
    @Nullable String gpuSearch,
    @Nullable Ending ending,
    @Nullable String tally,
    @Nullable Rerun rerun,
    @Nullable Fingerprint fingerprint,
    List<StoredCause> causes,
    List<StoredLine> runLines,
    @Nullable Map<String, JsonElement> metrics,
    @Nullable StoredCode ownCode,
    @Nullable Boolean micro) {

  public StoredTest {
    required(countsAs(required(code, "code"), ownCode), "code");
    required(name, "name");
    required(output, "output");
    required(suite, "suite");
    required(path, "path");
    required(cell, "cell");
    required(file, "file");
    required(program, "program");
    required(note, "note");
    required(causes, "causes");
    required(runLines, "runLines");
  }

  /** What a code of the suite's own is called in the summary, and which of lit's it counts as. */
  public record StoredCode(String label, ResultCode countsAs) {
    public StoredCode {
      required(label, "label");
      required(countsAs, "countsAs");
    }
  }

  private static @Nullable ResultCode countsAs(String code, @Nullable StoredCode own) {
    if (own != null) {
      return own.countsAs();
    }
    return Arrays.stream(ResultCode.values())
        .filter(c -> c.name().equals(code))
        .findAny()
        .orElse(null);
  }

  private ResultCode verdict() {
    return Objects.requireNonNull(countsAs(code, ownCode));
  }

  public record StoredCause(
      @Nullable String key,
      String summary,
      List<Integer> runLines,
      String file,
      int line,
      String text) {
    public StoredCause {
      required(summary, "summary");
      required(runLines, "runLines");
      required(file, "file");
      required(text, "text");
    }
  }

  public record StoredLine(int line, String run, LineResult result, @Nullable StoredFault fault) {
    public StoredLine {
      required(run, "run");
      required(result, "result");
    }
  }

  public record StoredFault(
      String command,
      int exitStatus,
      @Nullable String problem,
      String errors,
      List<MismatchView> mismatches,
      @Nullable Fingerprint fingerprint) {
    public StoredFault {
      required(command, "command");
      required(errors, "errors");
      required(mismatches, "mismatches");
    }
  }

  public static StoredTest of(TestResult test, RunSetup setup, boolean isMicro) {
    Map<String, JsonElement> metrics = new LinkedHashMap<>();
    test.extras().metrics().forEach((name, metric) -> metrics.put(name, toJson(metric)));
    FailureAnalysis diagnosis = test.diagnosis();
    List<StoredCause> causes = new ArrayList<>();
    for (Cause cause : diagnosis.causes()) {
      causes.add(
          new StoredCause(
              unless(cause.summary(), cause.key()),
              cause.summary(),
              cause.runLines(),
              setup.shorten(cause.file()),
              cause.line(),
              cause.text()));
    }
    List<StoredLine> lines = new ArrayList<>();
    for (RunLineResult line : test.runLines()) {
      LineResult result = LineResult.of(line);
      LineFault fault = diagnosis.faults().getOrDefault(line.line(), new LineFault("", List.of()));
      StoredFault stored =
          result != LineResult.FAIL
              ? null
              : new StoredFault(
                  line.command(),
                  line.exitStatus(),
                  unless("", line.problem()),
                  fault.errors(),
                  fault.mismatches(),
                  diagnosis.fingerprints().get(line.line()));
      lines.add(new StoredLine(line.line(), LineResult.textOf(line), result, stored));
    }
    TestId id = test.id();
    Placement placement = test.placement();
    Ending ending =
        test.attempts().isEmpty()
            ? null
            : unless(
                impliedEnding(test.code(), test.runLines()),
                test.attempts().get(test.attempts().size() - 1).ending());
    Extras.OwnCode own = test.extras().ownCode();
    return new StoredTest(
        test.codeName(),
        test.timing().seconds(),
        id.fullName(),
        test.log(),
        id.suite(),
        id.path(),
        id.cell(),
        setup.shorten(test.source()),
        placement.program(),
        placement.shard(),
        placement.selected(),
        test.timing().start(),
        test.timing().worker(),
        unless(List.of(), test.timing().gpus()),
        test.note(),
        test.noteLine(),
        test.gpuSearch(),
        ending,
        unless("", diagnosis.tally()),
        placement.rerun(),
        diagnosis.fingerprints().get(Fingerprint.WHOLE_TEST),
        causes,
        lines,
        unless(Map.of(), metrics),
        own == null ? null : new StoredCode(own.label(), test.code()),
        unless(false, isMicro));
  }

  /** The same with another log, note and RUN lines, for a report with limited room. */
  public StoredTest with(String newOutput, String newNote, List<StoredLine> newLines) {
    return new StoredTest(
        code, elapsed, name, newOutput, suite, path, cell, file, program, shard, selected, start,
        worker, gpus, newNote, noteLine, gpuSearch, ending, tally, null, null, causes, newLines,
        null, ownCode, micro);
  }

  /** The lenient parser takes Python's NaN and Infinity for strings, which are valid JSON. */
  private static JsonElement toJson(Extras.Metric metric) {
    return JsonParser.parseString(metric.json());
  }

  private Extras extras(List<TestResult> microResults) {
    Map<String, Extras.Metric> read = new LinkedHashMap<>();
    if (metrics != null) {
      metrics.forEach(
          (key, value) -> read.put(key, new Extras.Metric(value.toString(), value.toString())));
    }
    Extras.OwnCode own = ownCode == null ? null : new Extras.OwnCode(code, ownCode.label());
    return new Extras(own, read, List.copyOf(microResults));
  }

  /** {@code here} gives the absolute path of a stored one. */
  TestResult toResult(UnaryOperator<String> here, TextStore logs, List<TestResult> microResults) {
    List<Cause> read = new ArrayList<>();
    for (StoredCause cause : causes) {
      String key = Objects.requireNonNullElse(cause.key(), cause.summary());
      read.add(
          new Cause(
              key,
              cause.summary(),
              cause.runLines(),
              here.apply(cause.file()),
              cause.line(),
              cause.text().lines().toList()));
    }
    Map<Integer, LineFault> faults = new HashMap<>();
    Map<Integer, Fingerprint> fingerprints = new HashMap<>();
    if (fingerprint != null) {
      fingerprints.put(Fingerprint.WHOLE_TEST, fingerprint);
    }
    for (StoredLine line : runLines) {
      StoredFault fault = line.fault();
      if (fault != null) {
        faults.putIfAbsent(line.line(), new LineFault(fault.errors(), fault.mismatches()));
      }
      if (fault != null && fault.fingerprint() != null) {
        fingerprints.put(line.line(), fault.fingerprint());
      }
    }
    TestResult result =
        TestResult.of(new TestId(suite, path, cell), here.apply(file), verdict(), note, noteLine)
            .withAttempts(runLines.isEmpty() ? List.of() : List.of(script()), 1)
            .withTiming(new Timing(start, elapsed, worker, gpus == null ? List.of() : gpus))
            .withDiagnosis(
                new FailureAnalysis(
                    Objects.requireNonNullElse(tally, ""), read, faults, fingerprints))
            .withPlacement(new Placement(shard, selected, program, rerun))
            .withGpuSearch(gpuSearch)
            .withExtras(extras(microResults))
            .withoutCommands(logs.keep(output));
    return FingerprintStore.keep(result, logs);
  }

  private ScriptResult script() {
    List<RunLineResult> lines = runLines.stream().map(StoredTest::toLine).toList();
    Optional<RunLineResult> failed =
        lines.stream().filter(line -> line.status() == RunLineResult.Status.FAILED).findFirst();

    return new ScriptResult(
        Objects.requireNonNullElse(ending, impliedEnding(verdict(), lines)),
        failed.map(RunLineResult::exitStatus).orElse(0),
        failed.map(RunLineResult::problem).orElse(""),
        lines);
  }

  /** Only a failed line is stored with its substituted command. */
  private static RunLineResult toLine(StoredLine line) {
    RunLineResult.Status status =
        switch (line.result()) {
          case PASS, EMPTY -> RunLineResult.Status.PASSED;
          case FAIL -> RunLineResult.Status.FAILED;
          case NOT_RUN -> RunLineResult.Status.NOT_RUN;
        };
    StoredFault fault = line.fault();
    return fault == null
        ? new RunLineResult(
            line.line(),
            line.run(),
            line.result() == LineResult.EMPTY ? "" : line.run(),
            status,
            0,
            "",
            List.of())
        : new RunLineResult(
            line.line(),
            line.run(),
            fault.command(),
            status,
            fault.exitStatus(),
            Objects.requireNonNullElse(fault.problem(), ""),
            List.of());
  }

  private static Ending impliedEnding(ResultCode code, List<RunLineResult> lines) {
    if (code == ResultCode.UNRESOLVED) {
      return Ending.UNRESOLVED;
    }
    return lines.stream().anyMatch(line -> line.status() == RunLineResult.Status.FAILED)
        ? Ending.FAILED
        : Ending.PASSED;
  }

  private static <T> @Nullable T unless(T implied, T value) {
    return value.equals(implied) ? null : value;
  }
}
