package dev.jlit.runner.junit;

import dev.jlit.runner.gate.Judgement;
import dev.jlit.runner.gate.ResultFile;
import dev.jlit.runner.report.HtmlReport;
import dev.jlit.runner.report.ReportGuard;
import dev.jlit.runner.report.ReportWriter;
import dev.jlit.runner.schedule.Session;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.support.Message;
import dev.jlit.runner.util.AtomicFile;
import dev.jlit.runner.util.FileTrees;
import dev.jlit.runner.util.IoErrors;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The reports that the settings name. A build has one setting for all its runs, so only the first
 * run takes the file, and the others add their class and method to its name.
 */
final class ReportSettings {
  private static final List<String> KEYS = List.of("jlit.json", "jlit.html", "jlit.markdown");

  private final Settings settings;
  private final String name;
  private final ReportWriter writer = new ReportWriter(System.getenv(), BuildLog::say);
  private final Map<String, Path> files = new LinkedHashMap<>();

  ReportSettings(Settings settings, String name) {
    this.settings = settings;
    this.name = name;
    for (String key : KEYS) {
      Path file = settings.path(key);
      if (file != null) {
        files.put(key, file);
      }
    }
  }

  boolean isEmpty() {
    return files.isEmpty();
  }

  void prepare(Session run) {
    List<String> others = new ArrayList<>(List.of(Settings.BASELINE, Settings.WRITE_BASELINE));
    files.forEach(
        (key, file) -> {
          createFolderOf(file);
          AtomicFile.requireWritable(file);
          ReportGuard.refuseTestOrConfig(file, run.options().configPrefix());
          ReportGuard.refuseTests(file, run.discovered());
          for (String other : others) {
            Path taken = settings.path(other);
            if (taken != null && FileTrees.isSame(file, taken)) {
              throw ReportGuard.refusal(file, "named by " + other);
            }
          }
          others.add(key);
        });
  }

  private static void createFolderOf(Path file) {
    try {
      Files.createDirectories(Objects.requireNonNull(file.getParent()));
    } catch (IOException e) {
      throw new JlitException("cannot write " + file + ": " + IoErrors.describe(e), e);
    }
  }

  void write(Judgement judgement) {
    write("jlit.json", out -> ResultFile.write(judgement.run(), out));
    write("jlit.html", out -> HtmlReport.write(judgement, out));
    Path markdown = files.get("jlit.markdown");
    if (markdown != null) {
      write("jlit.markdown", writer.markdown(markdown, judgement));
    }
  }

  private void write(String key, AtomicFile.Text text) {
    Path file = files.get(key);
    if (file == null) {
      return;
    }
    Path own = writer.write(file, named -> isOfThisBuild(named) ? withName(named) : named, text);
    BuildLog.say(Message.note("Wrote " + own));
  }

  private static boolean isOfThisBuild(Path file) {
    return file.toFile().lastModified() >= ManagementFactory.getRuntimeMXBean().getStartTime();
  }

  /** Makes {@code lit.html} {@code lit-example.CalcTest.html}. */
  private Path withName(Path file) {
    String given = String.valueOf(file.getFileName());
    int dot = given.lastIndexOf('.') < 0 ? given.length() : given.lastIndexOf('.');
    return file.resolveSibling(given.substring(0, dot) + "-" + name + given.substring(dot));
  }
}
