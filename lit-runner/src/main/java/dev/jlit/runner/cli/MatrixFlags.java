package dev.jlit.runner.cli;

import dev.jlit.runner.config.Cell;
import dev.jlit.runner.config.TestCase;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.schedule.Session;
import dev.jlit.runner.support.JlitException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** The option that runs each test with several values of a param. */
final class MatrixFlags {
  @Option(
      names = "--matrix",
      paramLabel = "NAME=A,B",
      description = "Run every test with each value of a param. Repeat it for a cross product.")
  List<String> axes = new ArrayList<>();

  /** {@code params} are those of {@code -D}. */
  void applyTo(RunOptions options, List<String> params) {
    Map<String, List<String>> matrix = new LinkedHashMap<>();
    for (String axis : axes) {
      int equals = axis.indexOf('=');
      if (equals < 1 || equals == axis.length() - 1) {
        throw new JlitException("--matrix needs NAME=VALUE,VALUE..., not '" + axis + "'");
      }
      String name = axis.substring(0, equals);
      if (params.stream().anyMatch(param -> (param + "=").startsWith(name + "="))) {
        throw new JlitException("the param '" + name + "' is set by both -D and --matrix");
      }
      List<String> values = matrix.computeIfAbsent(name, fresh -> new ArrayList<>());
      values.addAll(Cell.valuesOf(axis.substring(equals + 1)));
      options.matrix(name, values);
    }
  }

  /** Whether the run has a matrix, be it from this option or from a config. */
  static boolean appliesTo(Session run) {
    for (TestCase test : run.discovered()) {
      if (!test.id().cell().isEmpty()) {
        return true;
      }
    }
    return false;
  }
}
