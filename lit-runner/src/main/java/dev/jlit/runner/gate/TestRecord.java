package dev.jlit.runner.gate;

import static dev.jlit.runner.gate.JsonFiles.required;

import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.TestId;
import java.nio.file.Path;
import java.util.List;

/**
 * One test in one cell, in the stored form that {@link RunRecord} describes. The first four fields
 * are lit's.
 *
 * @param output the full log; of a test that passed, only if the run kept it
 * @param file the test's file, relative to the run's working folder if it is inside that
 * @param program for a part of a GoogleTest program, that program's path in the suite; or ""
 * @param shard the shard that the test was dealt to, or 0 if a filter left it out
 * @param selected whether this run was to run it
 * @param start seconds since the run began
 * @param worker counted from 1; 0 if none took it
 * @param note what the RUN lines do not tell, or ""
 * @param noteLine the line that the note is about, or 0
 * @param causes why it failed; empty if it did not
 * @param runLines those of the last attempt
 */
public record TestRecord(
    ResultCode code,
    double elapsed,
    String name,
    String output,
    String suite,
    String path,
    String cell,
    String file,
    String program,
    int shard,
    boolean selected,
    double start,
    int worker,
    String note,
    int noteLine,
    List<CauseRecord> causes,
    List<LineRecord> runLines) {
  public TestRecord {
    required(code, "code");
    required(name, "name");
    required(output, "output");
    required(suite, "suite");
    required(path, "path");
    required(cell, "cell");
    required(file, "file");
    required(program, "program");
    required(note, "note");
    required(causes, "causes");
    required(runLines, "runLines");
  }

  public TestId id() {
    return new TestId(suite, path, cell);
  }

  /** The test's file, if this is the folder where it ran, or the same place in another checkout. */
  public String absoluteFile() {
    return Path.of(file).toAbsolutePath().toString();
  }

  /** Why it got its verdict, in short; or "". */
  public String reason() {
    return causes.isEmpty() ? note : causes.get(0).summary();
  }

  public int passedLines() {
    return (int) runLines.stream().filter(line -> line.result() == LineResult.PASS).count();
  }

  /** How many RUN lines have a command in this cell. */
  public int totalLines() {
    return (int) runLines.stream().filter(line -> line.result() != LineResult.EMPTY).count();
  }

  /** The test as part of a merged run, whose workers and clock span all the shards. */
  TestRecord merged(double delay, int earlierWorkers) {
    return new TestRecord(
        code,
        elapsed,
        name,
        output,
        suite,
        path,
        cell,
        file,
        program,
        Math.min(shard, 1),
        selected,
        worker == 0 ? 0 : start + delay,
        worker == 0 ? 0 : worker + earlierWorkers,
        note,
        noteLine,
        causes,
        runLines);
  }
}
