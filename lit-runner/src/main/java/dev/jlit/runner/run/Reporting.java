package dev.jlit.runner.run;

import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The baselines and the reports of a run. Relative paths start from the run's folder. */
public final class Reporting implements Cloneable {
  private @Nullable Path baseline;
  private @Nullable Path writeBaseline;
  private Map<ReportFormat, Path> reports = Map.of();
  private boolean failuresOnly;
  private boolean uniqueNames;

  Reporting() {}

  Reporting copy() throws CloneNotSupportedException {
    return (Reporting) clone();
  }

  /** Fails the run only for what is worse than in this baseline. */
  public Reporting baseline(Path file) {
    baseline = file;
    return this;
  }

  public @Nullable Path baseline() {
    return baseline;
  }

  /** Records the results as a baseline, or updates one. */
  public Reporting writeBaseline(Path file) {
    writeBaseline = file;
    return this;
  }

  public @Nullable Path writeBaseline() {
    return writeBaseline;
  }

  /** Whether a baseline is compared with or written. */
  public boolean hasBaseline() {
    return baseline != null || writeBaseline != null;
  }

  public Reporting report(ReportFormat format, Path file) {
    Map<ReportFormat, Path> more = new TreeMap<>(reports);
    more.put(format, file);
    reports = Collections.unmodifiableMap(more);
    return this;
  }

  public Map<ReportFormat, Path> reports() {
    return reports;
  }

  /** Leaves all but failures out of the reports. */
  public Reporting failuresOnly(boolean value) {
    failuresOnly = value;
    return this;
  }

  public boolean failuresOnly() {
    return failuresOnly;
  }

  /** Puts a random word before each report's extension, so that none is replaced. */
  public Reporting uniqueNames(boolean value) {
    uniqueNames = value;
    return this;
  }

  public boolean uniqueNames() {
    return uniqueNames;
  }
}
