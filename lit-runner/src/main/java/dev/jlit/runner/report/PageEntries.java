package dev.jlit.runner.report;

import dev.jlit.runner.gate.BaselineChange;
import dev.jlit.runner.gate.LineResult;
import dev.jlit.runner.result.Cause;
import dev.jlit.runner.result.LineFault;
import dev.jlit.runner.result.MismatchView;
import dev.jlit.runner.result.Rerun;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.RunSetup;
import dev.jlit.runner.result.TestResult;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes the entries of one page, and keeps count of the detail that they hold. */
final class PageEntries {
  private static final int MAX_LOG_CHARS = 64 << 10;
  private static final int MAX_CONTRASTS = 20;
  private static final int TRIMMED_NOTE_CHARS = 200;

  /** Past this, failures lose their logs and input, so that the page fits the heap and opens. */
  private static final long MAX_DETAIL_CHARS =
      Math.min(24 << 20, Runtime.getRuntime().maxMemory() / 16);

  private final RunSetup setup;
  private final Map<String, BaselineChange> changes = new HashMap<>();
  private final Map<String, String> causeIds = new HashMap<>();

  /** By whether it is that of regressions, whose room known failures must not use up. */
  private final Map<Boolean, Long> detailChars = new HashMap<>();

  PageEntries(RunSetup setup, List<BaselineChange> changes) {
    this.setup = setup;
    changes.forEach(change -> this.changes.put(change.name(), change));
  }

  PageEntry of(TestResult test) {
    BaselineChange change = changes.get(test.id().fullName());
    boolean hasLog = test.code().isFailure() || test.code() == ResultCode.FLAKYPASS;
    String log = hasLog ? Clip.ends(test.log(), MAX_LOG_CHARS) : "";
    boolean regressed = change != null && change.kind() == BaselineChange.Kind.REGRESSION;
    List<PageEntry.Line> lines = test.runLines().stream().map(line -> line(line, test)).toList();
    long size = log.length() + lines.stream().mapToLong(PageEntries::size).sum();
    boolean trimmed = size > 0 && detailChars.merge(regressed, size, Long::sum) > MAX_DETAIL_CHARS;
    List<Cause> causes = test.diagnosis().causes();
    List<Cause> current = change == null ? causes : change.causes();
    String note = (test.extras().ownCode() == null ? "" : test.codeName() + " ") + test.note();
    return new PageEntry(
        test.code(),
        test.id().cell(),
        setup.shorten(test.source()),
        test.timing().start(),
        test.timing().seconds(),
        test.timing().worker(),
        test.timing().gpus().isEmpty() ? null : test.timing().gpus(),
        Clip.ends(note, trimmed ? TRIMMED_NOTE_CHARS : MAX_LOG_CHARS),
        trimmed || log.isEmpty() ? null : log,
        test.diagnosis().tally(),
        causes.stream().map(cause -> why(cause, test, !current.contains(cause))).toList(),
        trimmed ? lines.stream().map(PageEntries::trimmed).toList() : lines,
        change == null ? null : change.kind(),
        change == null ? null : change.reason(),
        change == null || change.contrasts().isEmpty()
            ? null
            : String.join("\n", change.wasAndNow(MAX_CONTRASTS)),
        trimmed);
  }

  private PageEntry.Why why(Cause cause, TestResult test, boolean known) {
    Rerun rerun = test.placement().rerun();
    LineFault fault =
        cause.runLines().isEmpty() ? null : test.diagnosis().faults().get(cause.runLines().get(0));
    return new PageEntry.Why(
        causeIds.computeIfAbsent(cause.key(), key -> Integer.toString(causeIds.size() + 1)),
        cause.summary(),
        Cause.placeOf(cause.runLines()),
        cause.runLines(),
        cause.text(),
        rerun == null ? null : rerun.command(test.diagnosis(), cause),
        known,
        fault != null
            && fault.mismatches().stream()
                .anyMatch(mismatch -> mismatch.directive().line() == cause.line()));
  }

  private static PageEntry.Line line(RunLineResult line, TestResult test) {
    LineResult result = LineResult.of(line);
    LineFault fault = result == LineResult.FAIL ? test.diagnosis().faults().get(line.line()) : null;
    return new PageEntry.Line(
        line.line(),
        LineResult.textOf(line),
        result,
        fault == null
            ? null
            : new PageEntry.Fault(
                line.command(), line.exitStatus(), fault.errors(), fault.mismatches()));
  }

  private static long size(PageEntry.Line line) {
    return line.fault() == null ? 0 : line.fault().toString().length();
  }

  /** The failed checks stay, so that a search still finds them. */
  private static PageEntry.Line trimmed(PageEntry.Line line) {
    PageEntry.Fault fault = line.fault();
    if (fault == null) {
      return line;
    }
    List<MismatchView> checks = fault.mismatches().stream().map(PageEntries::withoutInput).toList();
    return new PageEntry.Line(
        line.line(),
        line.run(),
        line.result(),
        checks.isEmpty() ? null : new PageEntry.Fault("", fault.exitStatus(), "", checks));
  }

  private static MismatchView withoutInput(MismatchView whole) {
    return new MismatchView(
        whole.file(),
        whole.directive(),
        "",
        whole.directive().pattern(),
        List.of(),
        List.of(),
        whole.summary(),
        null);
  }
}
