package dev.jlit.runner.gate;

import static java.util.stream.Collectors.joining;

import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.TestResult;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The gate's rules for one test. In doubt, a change is a regression. */
final class Rules {
  private static final int LINES_NAMED = 12;

  private Rules() {}

  /** Null if there is nothing to say. {@code before} is null for a test new to the baseline. */
  static @Nullable Change judge(Baseline.@Nullable Entry before, TestResult now) {
    ResultCode code = now.code();
    if (before == null) {
      return code.isFailure() ? regression(now, "is new, and " + code) : null;
    }
    String transition = "was " + before.result() + ", is " + code;
    if (code.isFailure() ? code != before.result() : passed(before.result()) && !passed(code)) {
      return regression(now, transition);
    }
    if (!passed(code) && !failed(code)) {
      return hasPasses(before) ? regression(now, transition) : null;
    }
    List<RunLineResult> worse = failed(before.result()) ? worseLines(before, now) : List.of();
    if (!worse.isEmpty()) {
      return new Change(Change.Kind.REGRESSION, now.id().fullName(), describe(worse), now, worse);
    }
    String counts = now.passedLines() + " RUN lines pass, and " + before.passedLines() + " did";
    if (now.passedLines() < before.passedLines()) {
      return regression(now, "only " + counts);
    }
    if (failed(before.result()) && passed(code)) {
      return new Change(Change.Kind.FIXED, now.id().fullName(), transition, now, List.of());
    }
    if (!code.isFailure()) {
      return null;
    }
    String reason = now.passedLines() > before.passedLines() ? "better: " + counts : "as before";
    return new Change(Change.Kind.KNOWN, now.id().fullName(), reason, now, List.of());
  }

  /** Whether something that worked would be lost with this test. */
  static boolean hasPasses(Baseline.Entry entry) {
    return passed(entry.result()) || entry.passedLines() > 0;
  }

  static boolean passed(ResultCode code) {
    return code == ResultCode.PASS || code == ResultCode.FLAKYPASS || code == ResultCode.FIXED;
  }

  private static boolean failed(ResultCode code) {
    return code.isFailure() || code == ResultCode.XFAIL;
  }

  private static Change regression(TestResult test, String reason) {
    return new Change(Change.Kind.REGRESSION, test.id().fullName(), reason, test, List.of());
  }

  /** The lines that fail and were not known to, and those that passed and now do not run. */
  private static List<RunLineResult> worseLines(Baseline.Entry before, TestResult now) {
    Map<String, List<LineResult>> known = new HashMap<>();
    for (Baseline.Line line :
        Objects.requireNonNullElse(before.runLines(), List.<Baseline.Line>of())) {
      known.computeIfAbsent(line.run(), run -> new ArrayList<>()).add(line.result());
    }
    Map<String, Integer> copies = new HashMap<>();
    now.runLines().forEach(line -> copies.merge(LineResult.textOf(line), 1, Integer::sum));
    Map<String, Integer> seen = new HashMap<>();
    List<RunLineResult> worse = new ArrayList<>();
    for (RunLineResult line : now.runLines()) {
      List<LineResult> candidates = known.getOrDefault(LineResult.textOf(line), List.of());
      int copy = seen.merge(LineResult.textOf(line), 1, Integer::sum);
      // Lines with one text are told apart by their order, unless one was added or removed.
      if (copies.getOrDefault(LineResult.textOf(line), 0) == candidates.size()) {
        candidates = List.of(candidates.get(copy - 1));
      }
      boolean knownToFail =
          candidates.stream().allMatch(LineResult.FAIL::equals)
              && copy <= known.getOrDefault(LineResult.textOf(line), List.of()).size();
      boolean isWorse =
          switch (LineResult.of(line)) {
            case PASS -> false;
            case FAIL -> !knownToFail;
            case NOT_RUN, EMPTY -> candidates.contains(LineResult.PASS);
          };
      if (isWorse) {
        worse.add(line);
      }
    }
    return worse;
  }

  private static String describe(List<RunLineResult> worse) {
    List<RunLineResult> failing =
        worse.stream().filter(line -> LineResult.of(line) == LineResult.FAIL).toList();
    List<RunLineResult> idle =
        worse.stream().filter(line -> LineResult.of(line) != LineResult.FAIL).toList();
    StringJoiner reason = new StringJoiner("; ");
    if (!failing.isEmpty()) {
      reason.add("newly failing: " + numbers(failing));
    }
    if (!idle.isEmpty()) {
      reason.add("passed, and did not run now: " + numbers(idle));
    }
    return reason.toString();
  }

  private static String numbers(List<RunLineResult> lines) {
    String more =
        lines.size() > LINES_NAMED ? " and " + (lines.size() - LINES_NAMED) + " more" : "";
    return lines.stream()
        .limit(LINES_NAMED)
        .map(line -> Integer.toString(line.line()))
        .collect(joining(", ", lines.size() == 1 ? "RUN at line " : "RUN at lines ", more));
  }
}
