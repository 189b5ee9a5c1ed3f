package dev.jlit.runner.ci.baseline;

import static java.util.stream.Collectors.joining;

import dev.jlit.runner.ci.store.LineResult;
import dev.jlit.runner.result.FailureFacts;
import dev.jlit.runner.result.Fingerprint;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.Termination;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.toolchain.NoiseMask;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Holds a test against the failure that a baseline knows of it, RUN line by RUN line. */
final class FailureComparison {
  private static final int LINES_NAMED = 12;
  private static final String UNTOLD = "a failure that the baseline does not describe";
  private static final String TOO_OLD = "a failure that this result file does not describe in full";

  private final TestResult test;
  private final List<RunLineResult> newlyFailing = new ArrayList<>();
  private final List<RunLineResult> different = new ArrayList<>();
  private final List<RunLineResult> idle = new ArrayList<>();
  private final List<FailureDifference> contrasts = new ArrayList<>();

  FailureComparison(Baseline.Entry before, TestResult test) {
    this.test = test;
    Map<String, List<Baseline.Line>> known = new HashMap<>();
    for (Baseline.Line line : before.lines()) {
      known.computeIfAbsent(line.run(), run -> new ArrayList<>()).add(line);
    }
    Map<String, Integer> copies = new HashMap<>();
    test.runLines().forEach(line -> copies.merge(LineResult.textOf(line), 1, Integer::sum));
    Map<String, Integer> seen = new HashMap<>();
    for (RunLineResult line : test.runLines()) {
      String text = LineResult.textOf(line);
      List<Baseline.Line> namesakes = known.getOrDefault(text, List.of());
      int copy = seen.merge(text, 1, Integer::sum);
      // Lines with one text are told apart by their order, unless one was added or removed.
      boolean inOrder = copies.getOrDefault(text, 0) == namesakes.size();
      compare(
          line, inOrder ? namesakes.subList(copy - 1, copy) : namesakes, copy > namesakes.size());
    }
    Fingerprint whole = test.diagnosis().fingerprints().get(Fingerprint.WHOLE_TEST);
    if (whole != null) {
      contrast(Fingerprint.WHOLE_TEST, before.failure(), before.how(), whole)
          .ifPresent(contrasts::add);
    }
  }

  private void compare(RunLineResult line, List<Baseline.Line> candidates, boolean isNew) {
    LineResult result = LineResult.of(line);
    if (result != LineResult.FAIL) {
      if (result != LineResult.PASS
          && candidates.stream().anyMatch(known -> known.result() == LineResult.PASS)) {
        idle.add(line);
      }
    } else if (isNew || candidates.stream().anyMatch(known -> known.result() != LineResult.FAIL)) {
      newlyFailing.add(line);
    } else {
      for (Baseline.Line known : candidates) {
        Optional<FailureDifference> contrast = contrast(line, known);
        if (contrast.isPresent()) {
          different.add(line);
          contrasts.add(contrast.get());
          return;
        }
      }
    }
  }

  private Optional<FailureDifference> contrast(RunLineResult line, Baseline.Line known) {
    Fingerprint now = test.diagnosis().fingerprints().get(line.line());
    if (now != null) {
      return contrast(line.line(), known.failure(), known.how(), now);
    }
    // A result file of format 1 tells no more of a failure than its status.
    List<String> ending = List.of("the line ended with status " + line.exitStatus());
    return line.exitStatus() > Termination.SIGNAL_BASE || known.failure() != null
        ? contrast(
            line.line(), known.failure(), known.how(), new Fingerprint(ending, true, null, null))
        : Optional.empty();
  }

  /** Each format is held to what it stored. */
  private static Optional<FailureDifference> contrast(
      int line, @Nullable FailureFacts known, @Nullable List<String> how, Fingerprint now) {
    if (known != null) {
      return now.failure() != null
          ? FailureDifference.of(line, known, now.failure())
          : Optional.of(new FailureDifference(line, FactWording.of(known), List.of(TOO_OLD)));
    }
    if (how != null) {
      // Today's mask knows noise that 0.2.0 stored, such as the addresses in a stack trace.
      return FailureDifference.of(line, masked(how), masked(now.facts()));
    }
    // Format 1 does not say how a test failed. It is taken not to have crashed.
    return now.crashed()
        ? FailureDifference.of(line, List.of(UNTOLD), now.facts())
        : Optional.empty();
  }

  private static List<String> masked(List<String> sentences) {
    return sentences.stream().map(NoiseMask.USUAL::mask).toList();
  }

  /** Null if the test fails as it did, or on fewer lines. */
  @Nullable BaselineChange regression() {
    StringJoiner reason = new StringJoiner("; ");
    List<RunLineResult> worse = new ArrayList<>();
    if (!newlyFailing.isEmpty()) {
      reason.add("newly failing: " + numbers(newlyFailing));
    }
    if (!contrasts.isEmpty()) {
      reason.add("fails differently" + (different.isEmpty() ? "" : ": " + numbers(different)));
    }
    if (!idle.isEmpty()) {
      reason.add("passed, and did not run now: " + numbers(idle));
    }
    List.of(newlyFailing, different, idle).forEach(worse::addAll);
    return reason.length() == 0
        ? null
        : new BaselineChange(
            BaselineChange.Kind.REGRESSION,
            test.id().fullName(),
            reason.toString(),
            test,
            worse,
            contrasts);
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
