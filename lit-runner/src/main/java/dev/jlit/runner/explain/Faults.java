package dev.jlit.runner.explain;

import dev.jlit.filecheck.Check;
import dev.jlit.filecheck.Excerpt;
import dev.jlit.filecheck.Failure;
import dev.jlit.filecheck.Position;
import dev.jlit.filecheck.Result;
import dev.jlit.filecheck.Span;
import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.result.LineFault;
import dev.jlit.runner.result.Mismatch;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.util.ShortPaths;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Picks what reports show of each failed line out of its trace. */
final class Faults {
  private static final int MAX_MISMATCHES = 3;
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
    List<Mismatch> mismatches = new ArrayList<>();
    for (CommandResult command : line.culprits()) {
      Result check = command.check();
      if (check == null || check.failures().isEmpty()) {
        errors.append(command.stderr());
        continue;
      }
      String file = ShortPaths.from(folder, Path.of(command.folder()).resolve(check.checkFile()));
      for (Failure failure : check.failures()) {
        if (mismatches.size() < MAX_MISMATCHES) {
          mismatches.add(mismatch(file, failure));
        }
      }
    }
    errors.setLength(Math.min(errors.length(), MAX_ERROR_CHARS));
    return new LineFault(errors.toString(), mismatches);
  }

  private static Mismatch mismatch(String file, Failure failure) {
    List<Mismatch.InputLine> input = new ArrayList<>();
    for (Excerpt.Line line : failure.excerpt().lines()) {
      input.add(
          new Mismatch.InputLine(line.number(), line.firstColumn(), line.text(), line.cutAtEnd()));
    }
    List<Mismatch.Mark> marks = new ArrayList<>();
    marks.add(mark(Mismatch.Kind.SEARCHED, failure.searched(), null));
    for (Excerpt.Match match : failure.excerpt().matches()) {
      marks.add(mark(Mismatch.Kind.MATCHED, match.span(), directive(match.check())));
    }
    if (failure.found() != null) {
      marks.add(mark(Mismatch.Kind.FOUND, failure.found(), null));
    }
    Position closest = failure.intendedMatch();
    if (closest != null) {
      Position end = new Position(closest.line(), closest.column() + failure.expected().length());
      marks.add(mark(Mismatch.Kind.CLOSEST, new Span(closest, end), null));
    }
    return new Mismatch(
        file, directive(failure.check()), failure.message(), failure.expected(), input, marks);
  }

  private static Mismatch.Directive directive(Check check) {
    int line = check.position() == null ? 0 : check.position().line();
    return new Mismatch.Directive(line, check.name(), check.text());
  }

  private static Mismatch.Mark mark(
      Mismatch.Kind kind, Span span, Mismatch.@Nullable Directive directive) {
    Position start = span.start();
    return new Mismatch.Mark(
        kind, start.line(), start.column(), span.end().line(), span.end().column(), directive);
  }
}
