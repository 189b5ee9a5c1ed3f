package dev.jlit.runner.report;

import dev.jlit.runner.gate.Change;
import dev.jlit.runner.gate.Judgement;
import dev.jlit.runner.gate.LineResult;
import dev.jlit.runner.gate.Matrix;
import dev.jlit.runner.result.LineFault;
import dev.jlit.runner.result.Mismatch;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.RunSetup;
import dev.jlit.runner.result.TestResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the HTML page's script is given.
 *
 * @param gone the baseline's tests that no longer exist
 */
record PageData(
    String headline,
    boolean passed,
    List<String> caveats,
    long started,
    double elapsed,
    List<String> gone,
    List<Table> tables) {
  private static final int MAX_LOG_CHARS = 64 << 10;
  private static final int TRIMMED_NOTE_CHARS = 200;

  /** Past this much detail, failures keep only their RUN lines, so that the page still opens. */
  private static final int MAX_DETAIL_CHARS = 24 << 20;

  record Table(String summary, List<Matrix.Heading> headings, List<Row> rows) {}

  record Line(int line, String run, LineResult result, @Nullable Fault fault) {}

  record Fault(String command, int exitStatus, String errors, List<Mismatch> mismatches) {}

  record Why(String summary, List<Integer> runLines) {}

  record Row(String name, boolean differs, List<@Nullable Entry> cells) {
    /** Whether it holds a regression. Those come first, or known failures would bury them. */
    boolean blocks() {
      return cells.stream()
          .anyMatch(cell -> cell != null && cell.change() == Change.Kind.REGRESSION);
    }
  }

  /**
   * One test in one cell.
   *
   * @param worse the numbers of the RUN lines that regressed in a known failure
   * @param trimmed whether the details were left out
   */
  record Entry(
      ResultCode code,
      String cell,
      String file,
      double start,
      double elapsed,
      int worker,
      String note,
      @Nullable String log,
      List<Line> lines,
      List<Why> causes,
      Change.@Nullable Kind change,
      @Nullable String reason,
      @Nullable List<Integer> worse,
      boolean trimmed) {}

  static PageData of(Judgement judgement) {
    RunResult run = judgement.run();
    Entries entries = new Entries(run.setup());
    List<String> gone = new ArrayList<>();
    if (judgement.comparison() != null) {
      for (Change change : judgement.comparison().changes()) {
        entries.changes.put(change.name(), change);
        if (change.test() == null) {
          gone.add(change.name() + ": " + change.reason());
        }
      }
    }
    List<Table> tables = new ArrayList<>();
    for (Matrix matrix : Matrix.of(run)) {
      List<Matrix.Heading> headings = new ArrayList<>(matrix.headings());
      headings.add(matrix.passedLines());
      List<Row> rows =
          matrix.rows().stream()
              .map(entries::row)
              .sorted(Comparator.comparing(row -> !row.blocks()))
              .toList();
      tables.add(new Table(matrix.hasParams() ? matrix.summary() : "", headings, rows));
    }
    tables.sort(Comparator.comparing(table -> table.rows().stream().noneMatch(Row::blocks)));
    return new PageData(
        judgement.headline(),
        judgement.passed(),
        judgement.caveats(),
        run.startMillis(),
        run.seconds(),
        gone,
        tables);
  }

  /** Makes entries, and keeps count of the detail that they hold. */
  private static final class Entries {
    private final Map<String, Change> changes = new HashMap<>();
    private final Map<Boolean, Long> detailChars = new HashMap<>();

    private final RunSetup setup;

    Entries(RunSetup setup) {
      this.setup = setup;
    }

    Row row(Matrix.Row row) {
      List<@Nullable Entry> cells = new ArrayList<>();
      for (TestResult test : row.cells()) {
        cells.add(test == null ? null : entry(test));
      }
      return new Row(row.name(), row.differs(), cells);
    }

    private Entry entry(TestResult test) {
      Change change = changes.get(test.id().fullName());
      boolean hasLog = test.code().isFailure() || test.code() == ResultCode.FLAKYPASS;
      String log = hasLog ? Clip.ends(test.log(), MAX_LOG_CHARS) : "";
      // Regressions have room of their own, which known failures cannot use up.
      boolean regressed = change != null && change.kind() == Change.Kind.REGRESSION;
      List<Line> lines = test.runLines().stream().map(line -> line(line, test)).toList();
      long size = log.length() + lines.stream().mapToLong(Entries::size).sum();
      boolean trimmed =
          size > 0 && detailChars.merge(regressed, size, Long::sum) > MAX_DETAIL_CHARS;
      return new Entry(
          test.code(),
          test.id().cell(),
          setup.shorten(test.source()),
          test.timing().start(),
          test.timing().seconds(),
          test.timing().worker(),
          Clip.ends(test.note(), trimmed ? TRIMMED_NOTE_CHARS : MAX_LOG_CHARS),
          trimmed || log.isEmpty() ? null : log,
          trimmed ? lines.stream().map(Entries::bare).toList() : lines,
          test.diagnosis().causes().stream()
              .map(cause -> new Why(cause.summary(), cause.runLines()))
              .toList(),
          change == null ? null : change.kind(),
          change == null ? null : change.reason(),
          change == null ? null : change.lines().stream().map(RunLineResult::line).toList(),
          trimmed);
    }

    private static long size(Line line) {
      return line.fault() == null ? 0 : line.fault().toString().length();
    }

    private static Line line(RunLineResult line, TestResult test) {
      LineFault fault =
          LineResult.of(line) == LineResult.FAIL
              ? test.diagnosis().faults().get(line.line())
              : null;
      return new Line(
          line.line(),
          LineResult.textOf(line),
          LineResult.of(line),
          fault == null
              ? null
              : new Fault(line.command(), line.exitStatus(), fault.errors(), fault.mismatches()));
    }

    private static Line bare(Line line) {
      return new Line(line.line(), line.run(), line.result(), null);
    }
  }
}
