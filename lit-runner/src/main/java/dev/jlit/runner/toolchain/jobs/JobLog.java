package dev.jlit.runner.toolchain.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.List;
import java.util.function.Consumer;

/**
 * The jobs in a driver's output or in a build log.
 *
 * @param calls those that ran at least one job
 * @param programs the drivers' own paths, as far as the text tells them
 */
public record JobLog(List<DriverCall> calls, List<String> programs) {
  public JobLog {
    calls = List.copyOf(calls);
    programs = List.copyOf(programs);
  }

  /** Reads to the end, and skips whatever is no job. */
  public static JobLog read(InputStream input) throws IOException {
    JobLogReader reader = new JobLogReader();
    CMakeMessages unwrapped = new CMakeMessages(reader::take);
    BufferedReader lines = new BufferedReader(new InputStreamReader(input, UTF_8));
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      unwrapped.take(line);
    }
    unwrapped.finish();
    return reader.finish();
  }

  /** {@code others} gets each line that is neither a job nor a driver's account of itself. */
  public static JobLog parse(String text, Consumer<String> others) {
    JobLogReader reader = new JobLogReader();
    text.lines().filter(line -> !reader.take(line)).forEach(others);
    return reader.finish();
  }

  /** The same, but a job's line also goes to {@code others} if the job is not all of it. */
  public static JobLog parseForComparing(String text, Consumer<String> others) {
    JobLogReader reader = new JobLogReader();
    text.lines().filter(line -> !reader.take(line) || LogLine.hasPrefix(line)).forEach(others);
    return reader.finish();
  }

  public static JobLog parse(String text) {
    return parse(text, skipped -> {});
  }

  /** The jobs of all calls, in order. */
  public List<Job> jobs() {
    return calls.stream().flatMap(call -> call.jobs().stream()).toList();
  }
}
