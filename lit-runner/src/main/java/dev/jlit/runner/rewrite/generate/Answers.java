package dev.jlit.runner.rewrite.generate;

import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.rewrite.text.RefusedUpdateException;
import dev.jlit.runner.suite.script.DirectiveLine;
import dev.jlit.runner.toolchain.functions.AssemblerOutput;
import dev.jlit.runner.toolchain.functions.AssemblerOutput.Complaint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What one FileCheck call received for each statement. A complaint names its line, and the
 * statements that were not rejected take what was emitted in turn. Where the counts disagree, a
 * statement may take several lines, if they are just those that its checks show.
 */
final class Answers {
  private final CheckedOutput call;
  private final AssemblerOutput output;
  private final Map<Integer, List<String>> complaints = new HashMap<>();
  private final Map<Integer, List<String>> emitted = new HashMap<>();

  /** The indexes of lines, whether or not the call received their complaints. */
  private final Set<Integer> rejected = new HashSet<>();

  private Answers(CheckedOutput call) {
    this.call = call;
    output = AssemblerOutput.of(call.text());
    for (Complaint complaint : output.complaints()) {
      complaints
          .computeIfAbsent(complaint.line() - 1, absent -> new ArrayList<>())
          .add(complaint.rest());
    }
    List<Complaint> all = new ArrayList<>(output.complaints());
    List<CommandResult> producers = call.call().site().producers();
    if (!producers.isEmpty()) {
      all.addAll(AssemblerOutput.of(producers.get(0).stderr()).complaints());
    }
    all.stream().filter(Complaint::rejects).forEach(each -> rejected.add(each.line() - 1));
  }

  static Map<CheckedOutput, Answers> of(Outputs outputs, List<Statement> statements)
      throws RefusedUpdateException {
    Map<CheckedOutput, Answers> all = new LinkedHashMap<>();
    outputs.all().forEach(call -> all.put(call, new Answers(call)));
    for (Map.Entry<CheckedOutput, Answers> each : all.entrySet()) {
      Answers answers = each.getValue();
      // Only the ends of a long error stream are kept, but another call may have received it all.
      if (!answers.output.emitted().isEmpty()
          && !answers.pair(statements, answers.rejected)
          && all.values().stream().noneMatch(other -> answers.pair(statements, other.rejected))
          && !answers.pairByChecks(statements)) {
        throw new RefusedUpdateException(
            "the output at %s does not have one line for each statement"
                .formatted(each.getKey().place()));
      }
    }
    return all;
  }

  /** Returns whether the counts agree. */
  private boolean pair(List<Statement> statements, Set<Integer> silent) {
    List<Statement> accepted =
        statements.stream().filter(s -> !silent.contains(s.index())).toList();
    if (accepted.size() != output.emitted().size() || !silent.containsAll(rejected)) {
      return false;
    }
    rejected.addAll(silent);
    for (int i = 0; i < accepted.size(); i++) {
      emitted.put(
          accepted.get(i).index(), output.emitted().get(i).stream().map(String::strip).toList());
    }
    return true;
  }

  /**
   * For macros, and for a disassembler that decodes the bytes after those that it skips. Returns
   * whether each line finds a statement, and each accepted statement a line.
   */
  private boolean pairByChecks(List<Statement> statements) {
    int next = 0;
    for (Statement statement : statements) {
      int count = checkedLines(statement, next);
      int end = next + (count == 0 && !rejected.contains(statement.index()) ? 1 : count);
      if (end > output.emitted().size()) {
        return false;
      }
      List<List<String>> own = output.emitted().subList(next, end);
      emitted.put(
          statement.index(), own.stream().flatMap(List::stream).map(String::strip).toList());
      next = end;
    }
    return next == output.emitted().size();
  }

  /** How many emitted lines from {@code start} on are the statement's checks of code; or 0. */
  private int checkedLines(Statement statement, int start) {
    List<String> checked =
        statement.checksOf(call).stream()
            .map(DirectiveLine::pattern)
            .filter(pattern -> !pattern.startsWith(":[[@LINE"))
            .map(Expectation::squeezed)
            .toList();
    List<String> found = new ArrayList<>();
    int end = start;
    while (found.size() < checked.size() && end < output.emitted().size()) {
      output.emitted().get(end++).forEach(line -> found.add(Expectation.squeezed(line)));
    }
    return found.equals(checked) ? end - start : 0;
  }

  /** Each starts at the colon after the line's number. */
  List<String> complaintsOf(Statement statement) {
    return complaints.getOrDefault(statement.index(), List.of());
  }

  List<String> emittedFor(Statement statement) {
    return emitted.getOrDefault(statement.index(), List.of());
  }

  boolean showsLineNumbers() {
    return !complaints.isEmpty();
  }

  /** Whether this call sees the code of a run whose complaints the other call sees. */
  boolean isCodeFor(Answers other) {
    return !emitted.isEmpty() && !showsLineNumbers() && rejected.equals(other.rejected);
  }
}
