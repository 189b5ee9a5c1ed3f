package dev.jlit.runner.rewrite.repair;

import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.result.Negation;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.rewrite.record.CallSite;
import dev.jlit.runner.rewrite.text.RefusedUpdateException;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.toolchain.Diagnostics;
import dev.jlit.runner.toolchain.ToolNames;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Refuses to update a test that fails for a reason other than a mismatch, and suggests a remedy.
 */
final class OtherFailures {
  /** How clang, gcc, nvcc and LLVM's tools say that they do not know an option or its value. */
  private static final Pattern REJECTION =
      Pattern.compile(
          "(?i)(?:unknown|unsupported|unrecognized|invalid) (?:command[- ]line |CUDA |HIP )?"
              + "(?:argument|option|value|target ID|target CPU|gpu architecture)[^\\n]*"
              + "|'[^'\\n]*' is not a recognized (?:processor|feature)");

  private OtherFailures() {}

  /** {@code cells} are all cells of the subject's test. */
  static void refuse(RecordedTest subject, List<RecordedTest> cells) throws RefusedUpdateException {
    TestCase test = subject.test();
    if (test.config().script() == null || test.config().externalShell()) {
      throw new RefusedUpdateException("only tests that run in the internal shell can be updated");
    }
    List<CallSite> sites = new ArrayList<>();
    subject.recording().checks().forEach(call -> sites.add(call.site()));
    subject.recording().diffs().forEach(call -> sites.add(call.site()));
    Set<CommandResult> comparisons = Collections.newSetFromMap(new IdentityHashMap<>());
    sites.forEach(site -> comparisons.add(site.command()));
    TestResult result = subject.recording().result();
    for (RunLineResult line : result.runLines()) {
      for (CommandResult culprit : line.failures()) {
        if (!comparisons.contains(culprit)) {
          throw refusal(subject, line, culprit, cells);
        }
      }
    }
    if (result.code() != ResultCode.FAIL && result.code().isFailure()) {
      throw new RefusedUpdateException("it ends as " + result.code() + ": " + result.reason());
    }
  }

  /** A line may pass over a tool that failed, or ignored an option. Its output is no reference. */
  static void refuseFailedProducer(RecordedTest subject, CallSite site)
      throws RefusedUpdateException {
    for (CommandResult producer : site.producers()) {
      if (producer.status() != 0
          || (producer.negations().isEmpty() && REJECTION.matcher(producer.stderr()).find())) {
        throw refusal(subject, site.line(), producer, List.of());
      }
    }
  }

  private static RefusedUpdateException refusal(
      RecordedTest subject, RunLineResult line, CommandResult culprit, List<RecordedTest> cells) {
    StringJoiner name = new StringJoiner(" ", "`", "`");
    culprit.negations().stream().map(Negation::spelling).forEach(name::add);
    String verb = culprit.status() == 0 ? " complains at " : " fails at ";
    String failure = name.add(culprit.program()) + verb + subject.place(line.line());
    StringBuilder said = new StringBuilder(culprit.stderr() + "\n" + culprit.stdout());
    said.append('\n').append(culprit.output().piped());
    culprit.redirected().forEach(file -> said.append('\n').append(file.text()));
    Matcher rejection = REJECTION.matcher(said);
    if (!culprit.negations().isEmpty() || !rejection.find()) {
      Optional<String> gist =
          Diagnostics.gist(culprit).filter(any -> culprit.negations().isEmpty());
      return new RefusedUpdateException(
          failure
              + (gist.isEmpty()
                  ? ", and only jlit's own FileCheck and diff can be repaired"
                  : ": " + gist.get()));
    }
    String advice =
        requirement(subject, line, culprit.program(), cells)
            .map(condition -> "add `REQUIRES: " + condition + "`")
            .orElse("define a feature for that in the config, and add a REQUIRES line");
    return new RefusedUpdateException(
        "%s: %s\nIf the test is not for this version of the tool, %s"
            .formatted(failure, rejection.group().strip(), advice));
  }

  /** From the cells in which the line works, or else from the version of the tool. */
  private static Optional<String> requirement(
      RecordedTest subject, RunLineResult line, String program, List<RecordedTest> cells) {
    List<TestCase> working = new ArrayList<>();
    List<TestCase> broken = new ArrayList<>(List.of(subject.test()));
    for (RecordedTest cell : cells) {
      for (RunLineResult same : cell.recording().result().runLines()) {
        if (same.line() == line.line() && same.status() != RunLineResult.Status.NOT_RUN) {
          (same.status() == RunLineResult.Status.PASSED ? working : broken).add(cell.test());
        }
      }
    }
    if (!working.isEmpty()) {
      Optional<String> newer = CellConditions.separating(working, broken);
      Optional<String> dropped =
          CellConditions.separating(broken, working).filter(CellConditions::isThreshold);
      return newer
          .filter(CellConditions::isThreshold)
          .or(() -> dropped.map(feature -> "!" + feature))
          .or(() -> newer);
    }
    String tool = ToolNames.withoutVersion(program).replace("++", "");
    return subject.test().config().features().stream()
        .filter(feature -> feature.equals(tool + "-" + CellConditions.version(feature)))
        .findAny()
        .map(feature -> tool + "-" + (CellConditions.version(feature) + 1) + "+");
  }
}
