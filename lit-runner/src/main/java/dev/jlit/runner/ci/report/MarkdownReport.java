package dev.jlit.runner.ci.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.jlit.runner.ci.baseline.BaselineChange;
import dev.jlit.runner.ci.baseline.Judgement;
import dev.jlit.runner.result.Cause;
import dev.jlit.runner.result.KernelRow;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.result.ToolchainDiff;
import dev.jlit.runner.toolchain.kernels.KernelTable;
import dev.jlit.runner.util.XmlText;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;

/**
 * A summary for a CI job's page. It shows less of a large run rather than outgrow GitHub's limit.
 */
public final class MarkdownReport {
  /** GitHub drops a step's summary that is over 1 MiB. The rest is room for closing remarks. */
  private static final int MAX_BYTES = 900_000;

  private static final int MAX_ROWS = 200;
  private static final int MAX_CHANGES = 25;
  private static final int MAX_CHANGE_CHARS = 200;
  private static final int MAX_CONTRASTS = 2;
  private static final int MAX_DETAILS = 100;
  private static final int MAX_DETAIL_CHARS = 4000;
  private static final String CUT_SHORT =
      "\nThe rest is left out, to stay within GitHub's limit on size.\n";
  private static final String SPECIAL = "\\`*_[]<>|~&$#@!";

  private final StringBuilder page = new StringBuilder();
  private final long maxBytes;
  private int bytes;
  private boolean full;

  private MarkdownReport(long room) {
    maxBytes = Math.min(MAX_BYTES, room - CUT_SHORT.length());
  }

  /** Writes at most {@code room} bytes, but always the verdict. */
  static void write(Judgement judgement, long room, Writer out) throws IOException {
    MarkdownReport report = new MarkdownReport(room);
    report.addVerdict(judgement);
    judgement.run().setup().diffs().stream()
        .filter(diff -> diff.commands() > 0)
        .forEach(report::addDiff);
    if (judgement.comparison() != null) {
      for (BaselineChange.Kind kind :
          List.of(BaselineChange.Kind.REGRESSION, BaselineChange.Kind.FIXED)) {
        report.addChanges(kind.label(), judgement.comparison().with(kind));
      }
      report.addParagraph(judgement.comparison().knownFailures());
      judgement.advice().forEach(report::addParagraph);
    }
    Matrix.of(judgement.run()).stream().filter(Matrix::hasParams).forEach(report::addMatrix);
    report.addDetails(judgement.blockers());
    out.append(report.page);
    if (report.full) {
      out.write(CUT_SHORT);
    }
  }

  private void addVerdict(Judgement judgement) {
    String sign = !judgement.passed() ? "❌ " : judgement.anyRan() ? "✅ " : "⚠️ ";
    add("## " + sign + text(judgement.headline()) + "\n\n");
    for (String caveat : judgement.caveats()) {
      add("> **Warning:** " + text(caveat) + "\n\n");
    }
    StringJoiner counts = new StringJoiner(", ");
    judgement.run().counts().forEach((code, count) -> counts.add(code.label() + ": " + count));
    add(String.format(Locale.ROOT, "%s (%.2f s)\n", counts, judgement.run().seconds()));
    addParagraph(judgement.tools());
  }

  private void addParagraph(String line) {
    if (!line.isEmpty()) {
      add("\n" + text(line) + "\n");
    }
  }

  private void addChanges(String heading, List<BaselineChange> changes) {
    if (!changes.isEmpty()) {
      add("\n### " + heading + "\n\n");
      for (BaselineChange change : changes.subList(0, Math.min(changes.size(), MAX_ROWS))) {
        add("- " + text(change.name() + ": " + change.reason()) + "\n");
        change.wasAndNow(MAX_CONTRASTS).forEach(row -> add("  - " + text(row.strip()) + "\n"));
      }
      addRemainder(changes.size() - MAX_ROWS);
    }
  }

  private void addDiff(ToolchainDiff diff) {
    add("\n### " + text(diff.heading()) + "\n\n");
    addKernels(diff.kernelRows());
    List<ToolchainDiff.Variant> rows = diff.rows(false);
    if (!rows.isEmpty()) {
      addRow("What", List.of("Change", "Commands", "Example"));
      addRow("---", List.of("---", "--:", "---"));
    }
    for (ToolchainDiff.Variant row : rows.subList(0, Math.min(rows.size(), MAX_CHANGES))) {
      String change = text(Clip.start(row.text(), MAX_CHANGE_CHARS));
      addRow(
          text(row.subject()),
          List.of(change, String.valueOf(row.commands()), text(row.example())));
    }
    addRemainder(rows.size() - MAX_CHANGES);
    diff.caveats().forEach(this::addParagraph);
  }

  private void addKernels(List<KernelRow> rows) {
    if (rows.isEmpty()) {
      return;
    }
    addRow("Result", List.of("Kernel", "Architecture", "Change", "Example"));
    addRow("---", Collections.nCopies(4, "---"));
    for (KernelRow row : rows.subList(0, Math.min(rows.size(), MAX_CHANGES))) {
      List<String> cells = new ArrayList<>(KernelTable.cells(row.change()));
      cells.add(row.example());
      cells.replaceAll(cell -> text(Clip.start(cell, MAX_CHANGE_CHARS)));
      addRow(cells.get(0), cells.subList(1, cells.size()));
    }
    addRemainder(rows.size() - MAX_CHANGES);
    add("\n");
  }

  private void addMatrix(Matrix matrix) {
    add("\n### Matrix: " + matrix.summary() + "\n\n");
    addRow("Test", matrix.columns().stream().map(column -> text(column.name())).toList());
    addRow("---", Collections.nCopies(matrix.columns().size(), "---"));
    List<Matrix.Heading> headings = new ArrayList<>(matrix.headings());
    headings.subList(0, matrix.columns().get(0).params().size()).clear();
    headings.add(matrix.passedLines());
    for (Matrix.Heading heading : headings) {
      addRow(
          "**" + text(heading.label()) + "**",
          heading.values().stream().map(MarkdownReport::text).toList());
    }
    List<Matrix.Row> rows = matrix.rows().stream().filter(Matrix.Row::isSelected).toList();
    for (Matrix.Row row : rows.subList(0, Math.min(rows.size(), MAX_ROWS))) {
      List<String> cells = new ArrayList<>();
      for (TestResult test : row.cells()) {
        cells.add((test != null && test.code().isFailure() ? "❌ " : "") + Matrix.label(test));
      }
      addRow(text(row.name()), cells);
    }
    addRemainder(rows.size() - MAX_ROWS);
  }

  private void addRow(String label, List<String> cells) {
    add("| " + label + " | " + String.join(" | ", cells) + " |\n");
  }

  private void addDetails(List<BaselineChange> blockers) {
    List<BaselineChange> present =
        blockers.stream().filter(change -> change.test() != null).toList();
    if (!present.isEmpty()) {
      add("\n### Failures\n");
    }
    for (BaselineChange change : present.subList(0, Math.min(present.size(), MAX_DETAILS))) {
      TestResult test = Objects.requireNonNull(change.test());
      String causes = change.causes().stream().map(Cause::text).collect(joining("\n\n"));
      String why =
          XmlText.valid(Clip.start(causes.isEmpty() ? test.note() : causes, MAX_DETAIL_CHARS));
      String fence = "```";
      while (why.contains(fence)) {
        fence += "`";
      }
      add("\n**%s**: %s\n".formatted(text(test.codeName()), text(test.id().fullName())));
      if (!why.isBlank()) {
        add("\n" + fence + "text\n" + why.stripTrailing() + "\n" + fence + "\n");
      }
    }
    addRemainder(present.size() - MAX_DETAILS);
  }

  private void addRemainder(int count) {
    if (count > 0) {
      add("\n… and " + count + " more.\n");
    }
  }

  /** Adds the whole piece or, from the first that does not fit, nothing. */
  private void add(String piece) {
    bytes += full ? 0 : piece.getBytes(UTF_8).length;
    full = bytes > maxBytes && !page.isEmpty();
    if (!full) {
      page.append(piece);
    }
  }

  /** The text on one line, with nothing left that Markdown or GitHub would act on. */
  private static String text(String raw) {
    StringBuilder escaped = new StringBuilder();
    for (char c : XmlText.valid(raw).toCharArray()) {
      escaped.append(SPECIAL.indexOf(c) >= 0 ? "\\" : "").append(c < ' ' ? ' ' : c);
    }
    return escaped.toString();
  }
}
