package dev.jlit.filecheck;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.filecheck.match.Finding;
import dev.jlit.filecheck.match.MatchOptions.Detail;
import dev.jlit.filecheck.report.FindingPrinter;
import dev.jlit.filecheck.report.InputDump;
import dev.jlit.filecheck.report.Messages;
import dev.jlit.filecheck.report.Printer;
import dev.jlit.filecheck.syntax.Fault;
import dev.jlit.filecheck.text.Source;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that one run has to say, ready to be written to a stream or kept in a result. */
final class Diagnostics {
  /** A run that reached a verdict. */
  record Run(String checkFile, Source input, List<Finding> findings, boolean dumped) {}

  private static final int KEPT_BYTES = 64 << 10;

  private final Options options;
  private final List<Fault> faults;
  private final @Nullable Run run;

  Diagnostics(Options options, List<Fault> faults, @Nullable Run run) {
    this.options = options;
    this.faults = faults;
    this.run = run;
  }

  void printTo(OutputStream out) throws IOException {
    print(new Printer(out, options.color));
  }

  /** Without colour, and cut to a bounded length. */
  String text() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      print(new Printer(out, false, KEPT_BYTES + 1));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.size() <= KEPT_BYTES
        ? out.toString(UTF_8)
        : new String(out.toByteArray(), 0, KEPT_BYTES, UTF_8) + "\n[the rest is left out]\n";
  }

  private void print(Printer out) throws IOException {
    new Messages(out).faults(faults);
    if (run != null) {
      boolean verbose = options.matching.detail() != Detail.FAILURES;
      boolean remarks = verbose && options.dump == Options.Dump.NEVER;
      new FindingPrinter(out, run.input(), remarks).print(run.findings());
      if (run.dumped()) {
        new InputDump(out, run.input(), run.findings(), verbose)
            .print(run.checkFile(), options.dumpFilter(), options.dumpContext);
      }
    }
    out.flush();
  }
}
