package dev.jlit.runner.toolchain.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.command.Invocation;
import dev.jlit.runner.command.JavaCommand;
import dev.jlit.runner.command.RefusedCallException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/** {@code jlit jobs [--flags] [FILE]}, for the command line and for RUN lines. */
public final class JobsTool implements JavaCommand {
  private static final String FLAGS = "--flags";

  /** The arguments start with {@code jobs}. */
  @Override
  public int run(Invocation call) throws IOException, RefusedCallException {
    List<String> operands = new ArrayList<>(call.args().subList(1, call.args().size()));
    boolean flags = operands.removeIf(FLAGS::equals);
    String file = operands.isEmpty() ? "-" : operands.get(0);
    if (operands.size() > 1 || file.matches("-.+")) {
      throw new RefusedCallException("usage: jlit jobs [--flags] [FILE]");
    }
    if (file.equals("-")) {
      return print(call.stdin(), flags, call.stdout(), call.stderr());
    }
    try (InputStream input = Files.newInputStream(call.folder().resolve(file))) {
      return print(input, flags, call.stdout(), call.stderr());
    }
  }

  /** Prints the jobs and returns 0; or says that there are none, and returns 1. */
  public static int print(InputStream input, boolean flags, OutputStream out, OutputStream err)
      throws IOException {
    JobLog log = JobLog.read(input);
    if (log.calls().isEmpty()) {
      String hint =
          "jlit jobs: no jobs in the input. It must be the UTF-8 output of -###, -v or --dryrun,"
              + " which goes to stderr: add 2>&1\n";
      err.write(hint.getBytes(UTF_8));
      return 1;
    }
    List<String> lines = flags ? JobListing.flags(log) : JobListing.table(log);
    out.write((String.join("\n", lines) + "\n").getBytes(UTF_8));
    return 0;
  }
}
