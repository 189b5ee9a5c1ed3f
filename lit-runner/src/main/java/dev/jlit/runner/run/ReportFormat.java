package dev.jlit.runner.run;

/** The kinds of report that a run can write. */
public enum ReportFormat {
  /** lit's JSON, with what {@code jlit merge} needs. */
  JSON,
  XUNIT,
  RESULT_DB,
  /** A trace for Chrome's viewer. */
  TIME_TRACE,
  HTML,
  MARKDOWN
}
