package dev.jlit.runner.report;

import dev.jlit.runner.gate.BaselineChange;
import dev.jlit.runner.gate.LineResult;
import dev.jlit.runner.result.DeviceUse;
import dev.jlit.runner.result.MismatchView;
import dev.jlit.runner.result.ResultCode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One test in one cell, as the HTML page's script is given it.
 *
 * @param reason why the gate sees this change
 * @param wasAndNow how the failure differs from the known one, or null
 * @param trimmed whether the log and the checks' input were left out
 */
record PageEntry(
    ResultCode code,
    String cell,
    String file,
    double start,
    double elapsed,
    int worker,
    @Nullable List<DeviceUse> gpus,
    String note,
    @Nullable String log,
    String tally,
    List<Why> causes,
    List<Line> lines,
    BaselineChange.@Nullable Kind change,
    @Nullable String reason,
    @Nullable String wasAndNow,
    boolean trimmed) {

  /**
   * A cause, in the console's words.
   *
   * @param id the same wherever the cause is the same
   * @param known whether the test regressed for other causes only
   * @param blamesCheck whether it lies with a failed check, and not with the tool before that
   */
  record Why(
      String id,
      String summary,
      String place,
      List<Integer> runLines,
      String text,
      @Nullable String rerun,
      boolean known,
      boolean blamesCheck) {}

  record Line(int line, String run, LineResult result, @Nullable Fault fault) {}

  record Fault(String command, int exitStatus, String errors, List<MismatchView> mismatches) {}
}
