package dev.jlit.runner.ci.report;

import dev.jlit.runner.ci.baseline.Judgement;
import dev.jlit.runner.support.Message;
import dev.jlit.runner.util.AtomicFile;
import dev.jlit.runner.util.FileTrees;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Puts reports in their files, in turn with other runs. */
public final class ReportWriter {
  /** GitHub drops a step's summary that is larger. */
  private static final int SUMMARY_LIMIT = 1 << 20;

  /** The end of the summary is handed out in small shares, so that later runs get a verdict in. */
  private static final int SUMMARY_RESERVE = 64 << 10;

  private static final int SHARE_OF_RESERVE = 2 << 10;

  private final Map<String, String> environment;
  private final Consumer<Message> messages;

  public ReportWriter(Map<String, String> environment, Consumer<Message> messages) {
    this.environment = environment;
    this.messages = messages;
  }

  /** Whether a report takes the place of what the file holds, rather than adding to it. */
  public boolean replaces(Path file) {
    return !AtomicFile.isStream(file) && !isStepSummary(file);
  }

  /** The Markdown report, cut to the room that {@code file} has when it is written. */
  public AtomicFile.Text markdown(Path file, Judgement judgement) {
    return out -> MarkdownReport.write(judgement, shareOf(file), out);
  }

  /** The same for the answer of {@code jlit diff} or {@code jlit kernels}. */
  public AtomicFile.Text markdown(Path file, List<Upgrade> upgrades) {
    return out -> MarkdownReport.write(upgrades, shareOf(file), out);
  }

  private long shareOf(Path file) {
    long room = isStepSummary(file) ? roomIn(file) - 1 : Long.MAX_VALUE;
    return Math.max(room - SUMMARY_RESERVE, Math.min(room, SHARE_OF_RESERVE));
  }

  /** Throws {@code JlitException}, also if the file has become a baseline or a snapshot. */
  public void write(Path file, AtomicFile.Text text) {
    write(file, UnaryOperator.identity(), text);
  }

  /** The same, but {@code choice} may name another file once it is this run's turn. Returns it. */
  public Path write(Path file, UnaryOperator<Path> choice, AtomicFile.Text text) {
    return AtomicFile.inTurn(
        file,
        () -> {
          Path chosen = replaces(file) ? choice.apply(file) : file;
          ReportGuard.refuseBaselineOrSnapshot(chosen);
          if (isStepSummary(chosen)) {
            addToSummary(chosen, text);
          } else {
            AtomicFile.write(chosen, text);
          }
          return chosen;
        });
  }

  private void addToSummary(Path file, AtomicFile.Text text) {
    ByteArrayOutputStream report = new ByteArrayOutputStream();
    report.write('\n');
    try {
      text.encodeTo(report);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (report.size() <= roomIn(file)) {
      AtomicFile.append(file, out -> out.write(report.toString(StandardCharsets.UTF_8)));
    } else {
      messages.accept(
          Message.warning("the report is left out of " + file + ", which would outgrow 1 MiB"));
    }
  }

  private static long roomIn(Path summary) {
    return SUMMARY_LIMIT - summary.toFile().length();
  }

  /** All the commands of a GitHub step write to this one file. */
  private boolean isStepSummary(Path file) {
    String summary = environment.getOrDefault("GITHUB_STEP_SUMMARY", "");
    return !summary.isEmpty() && FileTrees.isSame(file, Path.of(summary));
  }

  /** The file with some text before its extension. */
  public static Path withInfix(Path file, String infix) {
    String name = String.valueOf(file.getFileName());
    int dot = name.lastIndexOf('.') > 0 ? name.lastIndexOf('.') : name.length();
    return file.resolveSibling(name.substring(0, dot) + infix + name.substring(dot));
  }
}
