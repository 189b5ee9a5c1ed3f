package dev.jlit.runner.cli.console;

import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.support.Message;
import dev.jlit.runner.workflow.Setting;
import dev.jlit.runner.workflow.Settings;
import java.util.EnumSet;
import java.util.Set;

/** Works out a {@link Display} from the settings, of which the later one wins. */
public final class DisplaySettings {
  private Display.Amount logs = Display.Amount.OFF;
  private Display.Amount resultLines = Display.Amount.ALL;
  private Message.Level threshold = Message.Level.NOTE;
  private boolean explains = true;
  private boolean terse;
  private boolean progressBar = true;
  private double redrawSeconds = 0.1;
  private int slowest;
  private final Set<ResultCode> listed = EnumSet.noneOf(ResultCode.class);

  private DisplaySettings() {}

  public static Display of(Settings settings, boolean terminal, boolean colour) {
    DisplaySettings read = new DisplaySettings();
    for (Settings.Entry entry : settings.entries()) {
      if (!Boolean.FALSE.equals(entry.value())) {
        read.apply(entry);
      }
    }
    return new Display(
        read.resultLines,
        read.logs,
        read.threshold,
        read.explains && read.resultLines != Display.Amount.OFF,
        read.terse,
        terminal && read.progressBar,
        read.redrawSeconds,
        colour,
        settings.isOn(Setting.RELATIVE_PATHS),
        read.slowest,
        Set.copyOf(read.listed));
  }

  private void apply(Settings.Entry entry) {
    switch (entry.setting()) {
      case QUIET -> {
        resultLinesFor(Display.Amount.FAILED);
        logsFor(Display.Amount.OFF);
        threshold = Message.Level.ERROR;
        terse = true;
        progressBar = false;
      }
      case SUCCINCT -> {
        resultLinesFor(Display.Amount.FAILED);
        progressBar = true;
      }
      case VERBOSE -> logsFor(Display.Amount.FAILED);
      case SHOW_ALL -> logsFor(Display.Amount.ALL);
      case TEST_OUTPUT -> logsFor(entry.choice(Display.Amount.class));
      case PRINT_RESULT_AFTER -> resultLinesFor(entry.choice(Display.Amount.class));
      case DIAGNOSTIC_LEVEL -> threshold = entry.choice(Message.Level.class);
      case TERSE_SUMMARY -> terse = true;
      case NO_TERSE_SUMMARY -> terse = false;
      case PROGRESS_BAR -> progressBar = true;
      case NO_PROGRESS_BAR -> progressBar = false;
      case MIN_OUTPUT_INTERVAL -> redrawSeconds = (Double) entry.value();
      case TIME_TESTS -> slowest = entry.number();
      case SHOW_EXCLUDED -> listed.add(ResultCode.EXCLUDED);
      case SHOW_SKIPPED -> listed.add(ResultCode.SKIPPED);
      case SHOW_UNSUPPORTED -> listed.add(ResultCode.UNSUPPORTED);
      case SHOW_PASS -> listed.add(ResultCode.PASS);
      case SHOW_FLAKYPASS -> listed.add(ResultCode.FLAKYPASS);
      case SHOW_FIXED -> listed.add(ResultCode.FIXED);
      case SHOW_XFAIL -> listed.add(ResultCode.XFAIL);
      case SHOW_XPASS -> listed.add(ResultCode.XPASS);
      default -> {}
    }
  }

  private void logsFor(Display.Amount amount) {
    logs = amount;
    explains = false;
    resultLines = resultLines.compareTo(amount) < 0 ? amount : resultLines;
  }

  private void resultLinesFor(Display.Amount amount) {
    resultLines = amount;
    logs = logs.compareTo(amount) > 0 ? amount : logs;
  }
}
