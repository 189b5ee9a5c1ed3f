package dev.jlit.runner.ci.report;

import static dev.jlit.runner.ci.report.Markdown.text;
import static java.util.stream.Collectors.joining;

import dev.jlit.runner.ci.baseline.BaselineChange;
import dev.jlit.runner.ci.baseline.Judgement;
import dev.jlit.runner.result.Cause;
import dev.jlit.runner.result.TestResult;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;

/**
 * A summary for a CI job's page. It shows less of a large run rather than outgrow GitHub's limit.
 */
public final class MarkdownReport {
  /** GitHub drops a step's summary that is over 1 MiB. The rest is room for closing remarks. */
  private static final int MAX_BYTES = 900_000;

  /** A comment on a pull request holds 65,536 characters. */
  private static final int MAX_COMMENT_BYTES = 60_000;

  private static final int MAX_ROWS = 200;
  private static final int MAX_CONTRASTS = 2;
  private static final int MAX_DETAILS = 100;
  private static final int MAX_DETAIL_CHARS = 4000;

  private final Markdown page;

  private MarkdownReport(long room) {
    page = new Markdown(Math.min(MAX_BYTES, room));
  }

  /** Writes at most {@code room} bytes, but always the first verdict. */
  static void write(List<Upgrade> upgrades, long room, Writer out) throws IOException {
    Markdown page = new Markdown(Math.min(MAX_COMMENT_BYTES, room));
    for (Upgrade upgrade : upgrades) {
      new MarkdownUpgrade(upgrade, page, "##").add();
      page.add("\n");
    }
    page.writeTo(out);
  }

  /** Writes at most {@code room} bytes, but always the verdict. */
  static void write(Judgement judgement, long room, Writer out) throws IOException {
    MarkdownReport report = new MarkdownReport(room);
    List<Matrix> tables = Matrix.of(judgement.run());
    List<Upgrade> upgrades = new MatrixUpgrades(judgement, tables).neighbours();
    report.addVerdict(judgement, upgrades);
    if (judgement.comparison() != null) {
      for (BaselineChange.Kind kind :
          List.of(BaselineChange.Kind.REGRESSION, BaselineChange.Kind.FIXED)) {
        report.addChanges(kind.label(), judgement.comparison().with(kind));
      }
      report.page.addParagraph(judgement.comparison().knownFailures());
      judgement.advice().forEach(report.page::addParagraph);
    }
    for (Upgrade upgrade : upgrades) {
      report.page.add("\n");
      new MarkdownUpgrade(upgrade, report.page, "###").add();
    }
    tables.stream().filter(Matrix::hasParams).forEach(report::addMatrix);
    report.addDetails(judgement.blockers());
    report.page.writeTo(out);
  }

  /** A run may pass although a kernel got worse, so the heading names its worst step too. */
  private void addVerdict(Judgement judgement, List<Upgrade> upgrades) {
    Optional<String> objection =
        upgrades.stream()
            .filter(it -> judgement.passed() && judgement.anyRan())
            .filter(it -> it.tone() != Upgrade.Tone.PASS)
            .max(Comparator.comparing(Upgrade::tone))
            .map(it -> ". " + Markdown.code(it.title()) + ": " + it.verdict());
    boolean isGreen = judgement.anyRan() && objection.isEmpty();
    String sign = !judgement.passed() ? "❌ " : isGreen ? "✅ " : "⚠️ ";
    page.add("## " + sign + text(judgement.headline()) + objection.orElse("") + "\n\n");
    for (String caveat : judgement.caveats()) {
      page.add("> **Warning:** " + text(caveat) + "\n\n");
    }
    StringJoiner counts = new StringJoiner(", ");
    judgement.run().counts().forEach((code, count) -> counts.add(code.label() + ": " + count));
    page.add(String.format(Locale.ROOT, "%s (%.2f s)\n", counts, judgement.run().seconds()));
    page.addParagraph(judgement.tools());
  }

  private void addChanges(String heading, List<BaselineChange> changes) {
    if (!changes.isEmpty()) {
      page.add("\n### " + heading + "\n\n");
      for (BaselineChange change : changes.subList(0, Math.min(changes.size(), MAX_ROWS))) {
        page.add("- " + text(change.name() + ": " + change.reason()) + "\n");
        change.wasAndNow(MAX_CONTRASTS).forEach(row -> page.add("  - " + text(row.strip()) + "\n"));
      }
      page.addRemainder(changes.size() - MAX_ROWS);
    }
  }

  private void addMatrix(Matrix matrix) {
    page.add("\n### Matrix: " + matrix.summary() + "\n\n");
    page.addRow("Test", matrix.columns().stream().map(column -> text(column.name())).toList());
    page.addRow("---", Collections.nCopies(matrix.columns().size(), "---"));
    List<Matrix.Heading> headings = new ArrayList<>(matrix.headings());
    headings.subList(0, matrix.columns().get(0).params().size()).clear();
    headings.add(matrix.passedLines());
    for (Matrix.Heading heading : headings) {
      page.addRow(
          "**" + text(heading.label()) + "**",
          heading.values().stream().map(Markdown::text).toList());
    }
    List<Matrix.Row> rows = matrix.rows().stream().filter(Matrix.Row::isSelected).toList();
    for (Matrix.Row row : rows.subList(0, Math.min(rows.size(), MAX_ROWS))) {
      List<String> cells = new ArrayList<>();
      for (TestResult test : row.cells()) {
        cells.add((test != null && test.code().isFailure() ? "❌ " : "") + Matrix.label(test));
      }
      page.addRow(text(row.name()), cells);
    }
    page.addRemainder(rows.size() - MAX_ROWS);
  }

  private void addDetails(List<BaselineChange> blockers) {
    List<BaselineChange> present =
        blockers.stream().filter(change -> change.test() != null).toList();
    if (!present.isEmpty()) {
      page.add("\n### Failures\n");
    }
    for (BaselineChange change : present.subList(0, Math.min(present.size(), MAX_DETAILS))) {
      TestResult test = Objects.requireNonNull(change.test());
      String causes = change.causes().stream().map(Cause::text).collect(joining("\n\n"));
      String why = Clip.start(causes.isEmpty() ? test.note() : causes, MAX_DETAIL_CHARS);
      page.add("\n**%s**: %s\n".formatted(text(test.codeName()), text(test.id().fullName())));
      if (!why.isBlank()) {
        page.add(Markdown.block("text", why));
      }
    }
    page.addRemainder(present.size() - MAX_DETAILS);
  }
}
