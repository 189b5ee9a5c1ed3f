package dev.jlit.runner.ci.report;

import dev.jlit.runner.ci.baseline.BaselineChange;
import dev.jlit.runner.ci.store.StoredTest;
import dev.jlit.runner.result.Cause;
import dev.jlit.runner.result.MismatchView;
import dev.jlit.runner.result.Rerun;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunSetup;
import dev.jlit.runner.result.TestResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * One result as the HTML page's script is given it: the stored result, and what the gate adds.
 *
 * @param causes what the page adds to each of the result's causes
 * @param reason why the gate sees this change
 * @param wasAndNow how the failure differs from the known one, or null
 * @param trimmed whether the log and the checks' input were left out
 * @param logCut whether the middle of the log was
 */
record PageEntry(
    StoredTest result,
    List<CauseNote> causes,
    BaselineChange.@Nullable Kind change,
    @Nullable String reason,
    @Nullable String wasAndNow,
    boolean trimmed,
    boolean logCut) {
  private static final int MAX_LOG_CHARS = 64 << 10;
  private static final int MAX_CONTRASTS = 20;
  private static final int TRIMMED_NOTE_CHARS = 200;

  /** {@code known} is whether the test regressed for other causes only. */
  record CauseNote(String place, @Nullable String rerun, boolean known) {}

  /** {@code fits} is offered the size of the entry's detail, and says whether the page has room. */
  static PageEntry of(
      TestResult test, RunSetup setup, @Nullable BaselineChange change, LongPredicate fits) {
    StoredTest whole = StoredTest.of(test, setup, false);
    boolean hasLog = test.code().isFailure() || test.code() == ResultCode.FLAKYPASS;
    String log = hasLog ? Clip.ends(whole.output(), MAX_LOG_CHARS) : "";
    long size =
        log.length()
            + whole.runLines().stream()
                .mapToLong(line -> Objects.toString(line.fault(), "").length())
                .sum();
    boolean trimmed = size > 0 && !fits.test(size);
    Rerun rerun = test.placement().rerun();
    List<CauseNote> causes = new ArrayList<>();
    for (Cause cause : test.diagnosis().causes()) {
      causes.add(
          new CauseNote(
              Cause.placeOf(cause.runLines()),
              rerun == null ? null : rerun.command(test.diagnosis(), cause),
              change != null && !change.causes().contains(cause)));
    }
    return new PageEntry(
        trimmed
            ? whole.with(
                "",
                Clip.ends(test.note(), TRIMMED_NOTE_CHARS),
                whole.runLines().stream().map(PageEntry::withChecksOnly).toList())
            : whole.with(log, Clip.ends(test.note(), MAX_LOG_CHARS), whole.runLines()),
        causes,
        change == null ? null : change.kind(),
        change == null ? null : change.reason(),
        change == null || change.contrasts().isEmpty()
            ? null
            : String.join("\n", change.wasAndNow(MAX_CONTRASTS)),
        trimmed,
        hasLog && whole.output().length() > MAX_LOG_CHARS);
  }

  /** The failed checks stay, so that a search still finds them. */
  private static StoredTest.StoredLine withChecksOnly(StoredTest.StoredLine line) {
    StoredTest.StoredFault fault = line.fault();
    if (fault == null || fault.mismatches().isEmpty()) {
      return new StoredTest.StoredLine(line.line(), line.run(), line.result(), null);
    }
    List<MismatchView> checks = fault.mismatches().stream().map(PageEntry::withoutInput).toList();
    return new StoredTest.StoredLine(
        line.line(),
        line.run(),
        line.result(),
        new StoredTest.StoredFault("", fault.exitStatus(), null, "", checks, null));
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
