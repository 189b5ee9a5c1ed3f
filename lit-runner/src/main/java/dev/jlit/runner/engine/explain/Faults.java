package dev.jlit.runner.engine.explain;

import dev.jlit.filecheck.Check;
import dev.jlit.filecheck.Failure;
import dev.jlit.filecheck.Result;
import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.result.LineFault;
import dev.jlit.runner.result.MismatchView;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.toolchain.Diagnostics;
import dev.jlit.runner.util.ShortPaths;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Picks what reports show of each failed line out of its trace. */
final class Faults {
  private static final int MAX_MISMATCHES = 10;
  private static final int MAX_ERROR_CHARS = 4000;

  private Faults() {}

  /** {@code folder} is the run's working folder. */
  static Map<Integer, LineFault> of(TestResult test, Path folder) {
    Map<Integer, LineFault> faults = new HashMap<>();
    for (RunLineResult line : test.runLines()) {
      if (line.status() == RunLineResult.Status.FAILED) {
        faults.putIfAbsent(line.line(), of(line, folder));
      }
    }
    return faults;
  }

  private static LineFault of(RunLineResult line, Path folder) {
    StringBuilder errors = new StringBuilder();
    List<MismatchView> mismatches = new ArrayList<>();
    for (CommandResult command : line.culprits()) {
      Result check = command.check();
      if (check == null || check.failures().isEmpty()) {
        errors.append(command.stderr().isBlank() ? Diagnostics.saidBy(command) : command.stderr());
        continue;
      }
      String file = ShortPaths.from(folder, Path.of(command.folder()).resolve(check.checkFile()));
      for (Failure failure : shown(check)) {
        if (mismatches.size() < MAX_MISMATCHES) {
          mismatches.add(MismatchViews.of(file, failure));
        }
      }
    }
    if (errors.length() > MAX_ERROR_CHARS) {
      int more = errors.length() - MAX_ERROR_CHARS;
      errors.replace(MAX_ERROR_CHARS, errors.length(), "\n[" + more + " characters left out]");
    }
    return new LineFault(errors.toString(), mismatches);
  }

  /** FileCheck's own failures have more context than the mismatches that lie behind them. */
  private static Collection<Failure> shown(Result check) {
    Map<Check, Failure> failures = new LinkedHashMap<>();
    for (Failure failure : check.failures()) {
      if (failure.explanation() != null || check.mismatches().isEmpty()) {
        failures.putIfAbsent(failure.check(), failure);
      }
    }
    for (dev.jlit.filecheck.Mismatch mismatch : check.mismatches()) {
      if (mismatch.certain()) {
        failures.putIfAbsent(mismatch.failure().check(), mismatch.failure());
      }
    }
    return failures.values();
  }
}
