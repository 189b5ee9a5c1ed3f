package dev.jlit.runner.rewrite.generate;

import dev.jlit.filecheck.Check.Kind;
import dev.jlit.runner.rewrite.generate.CheckPart.Quoted;
import dev.jlit.runner.rewrite.generate.CheckPart.Spelt;
import dev.jlit.runner.rewrite.text.LoosePattern;
import dev.jlit.runner.rewrite.text.RefusedUpdateException;
import dev.jlit.runner.suite.script.DirectiveLine;
import dev.jlit.runner.suite.script.TestDocument;
import dev.jlit.runner.toolchain.Diagnostic;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/** Puts checks below each statement, as update_mc_test_checks.py does. */
final class StatementLayout {
  /** Stands for the statement's line until the check's own is known. */
  private static final CheckPart ITS_LINE = new Spelt(":[[@LINE]]");

  private final TestDocument text;
  private final Outputs outputs;
  private final CheckStyle style;
  private final Purpose purpose;
  private final Wildcards wildcards;
  private final CheckWriter writer;
  private final UnusedPrefixes unused;
  private final List<Statement> statements;
  private final Map<CheckedOutput, Answers> answers;
  private final Set<String> usedPrefixes = new HashSet<>();
  private final Set<String> expectedMessages = new HashSet<>();

  StatementLayout(TestDocument text, Outputs outputs, CheckStyle style, Purpose purpose)
      throws RefusedUpdateException {
    this.text = text;
    this.outputs = outputs;
    this.style = style;
    this.purpose = purpose;
    wildcards = new Wildcards(outputs.all().get(0).recording().test(), List.of());
    writer = new CheckWriter(outputs, List.of());
    unused = new UnusedPrefixes(text);
    statements = Statement.in(text, unused.start());
    answers = Answers.of(outputs, statements);
    for (DirectiveLine check : text.checks().headMap(unused.start()).values()) {
      usedPrefixes.add(check.prefix());
      if (check.pattern().contains("@LINE")) {
        Diagnostic.in(check.pattern()).ifPresent(found -> expectedMessages.add(found.message()));
      }
    }
  }

  /** Edits the text, and returns the blocks of code that it wrote. It judges complaints itself. */
  List<CheckBlock> write() throws IOException, RefusedUpdateException {
    if (purpose == Purpose.GENERATE) {
      requireOrder();
    }
    List<CheckBlock> written = new ArrayList<>();
    for (Statement statement : statements) {
      if (isOurs(statement)
          && !outputs.all().stream().allMatch(call -> isUpToDate(statement, call))) {
        written.addAll(rewrite(statement));
      }
    }
    unused.list(written, outputs, style, purpose);
    return written.stream().map(StatementLayout::withoutComplaints).toList();
  }

  /** The calls whose input stays the same when lines move. Only a real run can try the others. */
  List<CheckedOutput> replayable() {
    return outputs.all().stream().filter(call -> !answersOf(call).showsLineNumbers()).toList();
  }

  private Answers answersOf(CheckedOutput call) {
    return Objects.requireNonNull(answers.get(call));
  }

  /** The script would move or delete statements, which are not ours to change. */
  private void requireOrder() throws RefusedUpdateException {
    Set<String> seen = new HashSet<>();
    String previous = "";
    for (Statement statement : statements) {
      String key = sortKey(statement);
      if (style.has("--unique") && !seen.add(statement.text())) {
        throw new RefusedUpdateException(
            "--unique would delete " + statement.title() + "; jlit changes only checks");
      } else if (style.has("--sort") && key.compareTo(previous) < 0) {
        throw new RefusedUpdateException(
            "--sort would move " + statement.title() + " up; jlit changes only checks");
      }
      previous = key;
    }
  }

  /** Bytes are sorted by what they mean, which their first check shows. */
  private String sortKey(Statement statement) {
    return !statement.text().matches("\\[?0x.*")
        ? statement.text()
        : statement.checks().values().stream()
            .map(DirectiveLine::pattern)
            .findFirst()
            .or(
                () ->
                    answers.values().stream()
                        .flatMap(a -> a.emittedFor(statement).stream())
                        .findFirst())
            .orElse(statement.text());
  }

  private boolean isOurs(Statement statement) {
    return !style.disables(statement.index(), statement.index() + 1)
        && statement.checks().entrySet().stream()
            .allMatch(
                line ->
                    line.getValue().suffix().isEmpty()
                        && line.getValue().standsAlone()
                        && !line.getValue().pattern().contains("note: ")
                        && !style.disables(line.getKey(), line.getKey() + 1)
                        && !outputs.hasUnseenUser(line.getValue().prefix()));
  }

  private boolean isUpToDate(Statement statement, CheckedOutput call) {
    List<String> complaints = answersOf(call).complaintsOf(statement);
    List<String> lines = new ArrayList<>(complaints);
    lines.addAll(answersOf(call).emittedFor(statement));
    int next = 0;
    for (Map.Entry<Integer, DirectiveLine> check : statement.checks().entrySet()) {
      if (call.prefixes().contains(check.getValue().prefix())) {
        String start =
            next < complaints.size() ? lineAbove(check.getKey() - statement.index()) : "";
        if (next == lines.size() || !holds(check.getValue(), start, lines.get(next++))) {
          return false;
        }
      }
    }
    return next == lines.size();
  }

  private static boolean holds(DirectiveLine check, String start, String line) {
    if (!check.pattern().startsWith(start)) {
      return false;
    }
    String pattern = check.pattern().substring(start.length());
    return pattern.equals(line)
        || (pattern.contains("{{") && new LoosePattern(pattern, false).isIn(line));
  }

  private static String lineAbove(int distance) {
    return ":[[@LINE-" + distance + "]]";
  }

  private List<CheckBlock> rewrite(Statement statement) throws IOException, RefusedUpdateException {
    Map<CheckedOutput, List<Expectation>> bodies = new LinkedHashMap<>();
    for (CheckedOutput call : outputs.all()) {
      List<Expectation> body = new ArrayList<>();
      for (String complaint : answersOf(call).complaintsOf(statement)) {
        requireExpected(statement, call, complaint);
        body.add(Expectation.of(Kind.PLAIN, complaint, List.of(ITS_LINE, new Quoted(complaint))));
      }
      answersOf(call)
          .emittedFor(statement)
          .forEach(line -> body.add(Expectation.quoting(Kind.PLAIN, line)));
      if (!body.isEmpty()) {
        bodies.put(call, wildcards.apply(body));
      }
      requireNoLoss(statement, call);
    }
    List<CheckBlock> blocks =
        new ArrayList<>(
            new PrefixChoice(outputs, statement.title(), bodies, Map.of(), style)
                .blocks(bodies.keySet()));
    blocks.sort(Comparator.comparing(CheckBlock::prefix));
    String lead =
        (statement.checks().isEmpty() ? text.checks() : statement.checks())
            .values().stream().map(DirectiveLine::lead).findFirst().orElse(text.lead());
    List<String> lines = new ArrayList<>();
    for (CheckBlock block : blocks) {
      for (Expectation line : block.lines()) {
        List<CheckPart> parts = new ArrayList<>(line.parts());
        parts.replaceAll(
            part -> part.equals(ITS_LINE) ? new Spelt(lineAbove(lines.size() + 1)) : part);
        lines.addAll(writer.write(lead, new CheckBlock(block.prefix(), List.of(line.with(parts)))));
      }
    }
    statement.checks().keySet().forEach(index -> text.remove(index, index + 1));
    text.insert(statement.index() + 1, lines);
    return blocks;
  }

  /** Code that was checked is still emitted, and a statement that was rejected still is. */
  private void requireNoLoss(Statement statement, CheckedOutput call)
      throws RefusedUpdateException {
    List<DirectiveLine> old = statement.checksOf(call);
    boolean complained = old.stream().anyMatch(StatementLayout::expectsComplaint);
    if (complained && answersOf(call).complaintsOf(statement).isEmpty()) {
      purpose.allowLoss("the complaint about " + statement.title(), call.place());
    } else if (!old.stream().allMatch(StatementLayout::expectsComplaint)
        && answersOf(call).emittedFor(statement).isEmpty()) {
      purpose.allowLoss(statement.title(), call.place());
    }
  }

  /** Refuses a complaint about a statement that may have been accepted before. */
  private void requireExpected(Statement statement, CheckedOutput call, String complaint)
      throws RefusedUpdateException {
    boolean isNewStatement =
        statement.checks().isEmpty()
            && (purpose == Purpose.GENERATE
                || Diagnostic.in(complaint)
                    .filter(found -> expectedMessages.contains(found.message()))
                    .isPresent());
    boolean isNewCall = purpose == Purpose.GENERATE && !hasChecks(call);
    boolean emittedNothing =
        outputs.all().stream()
            .anyMatch(
                other ->
                    answersOf(other).isCodeFor(answersOf(call))
                        && hasChecks(other)
                        && !statement.checks().isEmpty()
                        && answersOf(other).emittedFor(statement).isEmpty()
                        && statement.checksOf(other).isEmpty());
    if (!isNewStatement
        && !isNewCall
        && !emittedNothing
        && !expectedAsMany(statement, call, Diagnostic.isError(complaint))) {
      throw new RefusedUpdateException(
          "%s gets a new complaint at %s: %s\nIf that is right, delete its checks and run jlit generate"
              .formatted(statement.title(), call.place(), complaint.replaceFirst(":\\d+: ", "")));
    }
  }

  /** A complaint may be worded anew, but it may not change its severity or get company. */
  private boolean expectedAsMany(Statement statement, CheckedOutput call, boolean errors) {
    Predicate<String> isAlike =
        line -> Diagnostic.isErrorOrWarning(line) && Diagnostic.isError(line) == errors;
    return statement.checksOf(call).stream().map(DirectiveLine::pattern).filter(isAlike).count()
        >= answersOf(call).complaintsOf(statement).stream().filter(isAlike).count();
  }

  private boolean hasChecks(CheckedOutput call) {
    return call.prefixes().stream().anyMatch(usedPrefixes::contains);
  }

  private static boolean expectsComplaint(DirectiveLine check) {
    return Diagnostic.isErrorOrWarning(check.pattern());
  }

  private static CheckBlock withoutComplaints(CheckBlock block) {
    return new CheckBlock(
        block.prefix(),
        block.lines().stream().filter(line -> !line.parts().contains(ITS_LINE)).toList());
  }
}
