package dev.jlit.runner.rewrite.generate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.filecheck.Check;
import dev.jlit.filecheck.FileCheck;
import dev.jlit.filecheck.Result;
import dev.jlit.runner.rewrite.text.LoosePattern;
import dev.jlit.runner.rewrite.text.RefusedUpdateException;
import dev.jlit.runner.suite.script.DirectiveLine;
import dev.jlit.runner.suite.script.TestDocument;
import dev.jlit.runner.toolchain.Diagnostic;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What new checks must show before they go into a file. */
final class CheckVerifier {

  private final TestDocument old;
  private final Outputs outputs;
  private final byte[] checks;

  /** The text has its edits. */
  CheckVerifier(TestDocument text, Outputs outputs) {
    this.old = text;
    this.outputs = outputs;
    checks = text.bytes();
  }

  boolean passes(CheckedOutput call) throws IOException {
    return call.call().replay(checks).passed();
  }

  /** Only a person can say that an empty output is right. */
  void requireOutput() throws RefusedUpdateException {
    for (CheckedOutput call : outputs.all()) {
      if (!call.text().isBlank()) {
        continue;
      }
      boolean byHand =
          !call.call().options().implicitCheckNots().isEmpty()
              || old.checks().entrySet().stream()
                  .anyMatch(
                      line ->
                          !old.isRemoved(line.getKey())
                              && call.prefixes().contains(line.getValue().prefix()));
      if (!byHand) {
        throw new RefusedUpdateException(
            "FileCheck receives nothing at " + call.place() + "; is `-o -` or `2>&1` missing?");
      }
    }
  }

  void requirePasses(List<CheckedOutput> calls) throws IOException, RefusedUpdateException {
    for (CheckedOutput call : calls) {
      Result result = call.call().replay(checks);
      if (!result.passed()) {
        throw new RefusedUpdateException(
            "with new checks, the RUN line at " + call.place() + " would fail " + where(result));
      }
    }
  }

  private String where(Result result) {
    if (result.failures().isEmpty()) {
      return "with: " + (result.problem() == null ? result.status() : result.problem().message());
    }
    Check check = result.failures().get(0).check();
    boolean byHand =
        old.checks().entrySet().stream()
            .anyMatch(
                line ->
                    !old.isRemoved(line.getKey())
                        && line.getValue().pattern().equals(check.text()));
    return "at `%s: %s`%s"
        .formatted(check.name(), check.text(), byHand ? ", which is hand-written and stays" : "");
  }

  void requireFailureOnNothing(List<CheckedOutput> calls) throws RefusedUpdateException {
    for (CheckedOutput call : calls) {
      FileCheck compiled = FileCheck.compile(new String(checks, UTF_8), call.call().options());
      if (compiled.check("").passed() || compiled.check("\n").passed()) {
        throw new RefusedUpdateException(
            "the checks for " + call.place() + " would also pass on empty input");
      }
    }
  }

  /** A NOT cannot see text that a check has matched. */
  void requireNothingHidden(List<CheckBlock> blocks, Purpose purpose)
      throws RefusedUpdateException {
    Map<String, StringBuilder> fresh = new HashMap<>();
    Map<CheckedOutput, List<DirectiveLine>> unmet = new HashMap<>();
    for (CheckBlock block : blocks) {
      for (Expectation line : block.lines()) {
        if (line.kind() != Check.Kind.NOT
            && line.parts().stream().anyMatch(CheckPart.Quoted.class::isInstance)) {
          refuseNewDiagnostic(line.actual(), block.prefix(), purpose, unmet);
          fresh
              .computeIfAbsent(block.prefix(), absent -> new StringBuilder())
              .append(line.actual())
              .append('\n');
        }
      }
    }
    for (CheckedOutput call : outputs.all()) {
      for (String pattern : call.call().options().implicitCheckNots()) {
        String covered = covered(call, fresh);
        if (!covered.isEmpty() && new LoosePattern(pattern, false).isIn(covered)) {
          throw new RefusedUpdateException(
              "--implicit-check-not=" + pattern + " at " + call.place() + " forbids the new text");
        }
      }
    }
    requireNotsToHold(fresh);
  }

  /**
   * Only the first checks of a RUN line may record an error or a warning that none had before. Each
   * old check answers for one, and then leaves those that are {@code unmet}.
   */
  private void refuseNewDiagnostic(
      String line, String prefix, Purpose purpose, Map<CheckedOutput, List<DirectiveLine>> unmet)
      throws RefusedUpdateException {
    if (!Diagnostic.isErrorOrWarning(line)) {
      return;
    }
    for (CheckedOutput call : outputs.usersOf(prefix)) {
      List<DirectiveLine> earlier = replacedChecksOf(call);
      if ((purpose == Purpose.GENERATE && earlier.isEmpty())
          || (!call.functions().isEmpty() && !standsBesideCode(line, call))) {
        continue;
      }
      List<DirectiveLine> left = unmet.computeIfAbsent(call, first -> new ArrayList<>(earlier));
      Optional<DirectiveLine> known =
          left.stream().filter(check -> expects(check, line)).findFirst();
      if (known.isEmpty()) {
        throw new RefusedUpdateException(
            "a new line is a complaint: "
                + line
                + "\nIf that is right, delete the generated checks, and run jlit generate");
      }
      left.remove(known.get());
    }
  }

  private List<DirectiveLine> replacedChecksOf(CheckedOutput call) {
    return old.checks().entrySet().stream()
        .filter(check -> old.isRemoved(check.getKey()))
        .map(Map.Entry::getValue)
        .filter(check -> call.prefixes().contains(check.prefix()))
        .toList();
  }

  private static boolean standsBesideCode(String diagnostic, CheckedOutput call) {
    return call.text()
        .lines()
        .filter(CodeChecks::isDiagnostic)
        .anyMatch(line -> Expectation.squeezed(line).equals(Expectation.squeezed(diagnostic)));
  }

  /** The place before a message may have moved. */
  private static boolean expects(DirectiveLine check, String diagnostic) {
    return check.kind() != Check.Kind.NOT
        && Diagnostic.in(check.pattern())
            .filter(known -> new LoosePattern(known.message(), false).isIn(diagnostic))
            .isPresent();
  }

  /** New checks around a hand-written NOT would leave it next to no input to look at. */
  private void requireNotsToHold(Map<String, StringBuilder> fresh) throws RefusedUpdateException {
    for (Map.Entry<Integer, DirectiveLine> line : old.checks().entrySet()) {
      DirectiveLine not = line.getValue();
      if (not.kind() != Check.Kind.NOT
          || (old.isRemoved(line.getKey()) && MarkedRegion.isOurNot(not))) {
        continue;
      }
      LoosePattern pattern = new LoosePattern(not.pattern(), false);
      for (CheckedOutput call : outputs.usersOf(not.prefix())) {
        String covered = covered(call, fresh);
        if (!covered.isEmpty() && pattern.isIn(covered)) {
          throw new RefusedUpdateException(
              "the new checks for %s would accept what `%s-NOT: %s` on line %d forbids"
                  .formatted(call.place(), not.prefix(), not.pattern(), line.getKey() + 1));
        }
      }
    }
  }

  private static String covered(CheckedOutput call, Map<String, StringBuilder> fresh) {
    StringBuilder covered = new StringBuilder();
    call.prefixes().stream().filter(fresh::containsKey).map(fresh::get).forEach(covered::append);
    return covered.toString();
  }
}
