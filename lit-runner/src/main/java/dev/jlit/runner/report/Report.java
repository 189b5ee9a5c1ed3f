package dev.jlit.runner.report;

import dev.jlit.runner.result.RunResult;
import java.io.IOException;
import java.io.Writer;

/** One format in which results can be written. */
@FunctionalInterface
public interface Report {
  void write(RunResult run, Writer out) throws IOException;
}
