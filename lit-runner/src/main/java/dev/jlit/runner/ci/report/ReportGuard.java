package dev.jlit.runner.ci.report;

import dev.jlit.runner.ci.baseline.KeptFile;
import dev.jlit.runner.run.PlannedTest;
import dev.jlit.runner.suite.config.ConfigFiles;
import dev.jlit.runner.suite.format.RunLineSearch;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.AtomicFile;
import dev.jlit.runner.util.FileTrees;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Keeps a report from replacing what a person wrote. */
public final class ReportGuard {
  /** A config may load files of any name with these endings. */
  private static final List<String> CONFIG_ENDINGS = List.of(".toml", ".cfg", ".py", ".in");

  private static final List<String> REPORT_ENDINGS = List.of(".html", ".htm", ".md", ".markdown");

  private ReportGuard() {}

  /** Refuses a test, config, baseline or snapshot, as when a slip makes it the report. */
  public static void refuseTestOrConfig(Path file, String configPrefix) {
    boolean exists = Files.isRegularFile(file);
    String name = String.valueOf((exists ? FileTrees.realPath(file) : file).getFileName());
    if (new ConfigFiles(configPrefix).isConfig(name)
        || (exists && CONFIG_ENDINGS.stream().anyMatch(name::endsWith))) {
      throw refusal(file, "a config");
    }
    refuseBaselineOrSnapshot(file);
    if (exists && RunLineSearch.in(file.toFile()) == RunLineSearch.TEST) {
      throw refusal(file, "a test, to judge by its RUN lines");
    }
  }

  /**
   * For commands whose inputs may be any file: {@code jlit kernels --html new.o old.o} must not
   * cost an object, nor {@code jlit diff --html a.cu} a source.
   */
  public static void refuseAllButReports(Path file) {
    String name = String.valueOf(FileTrees.realPath(file).getFileName()).toLowerCase(Locale.ROOT);
    if (file.toFile().length() > 0 && REPORT_ENDINGS.stream().noneMatch(name::endsWith)) {
      throw refusal(file, "not named as a report is, with .html or .md");
    }
  }

  /** Neither can be made again once the toolchain that it records is gone. */
  static void refuseBaselineOrSnapshot(Path file) {
    if (!AtomicFile.isStream(file)) {
      KeptFile.kindOf(file)
          .ifPresent(
              kind -> {
                throw refusal(file, "a " + kind.noun());
              });
    }
  }

  public static JlitException refusal(Path file, String role) {
    return new JlitException("a report would overwrite " + file + ", which is " + role);
  }

  /** A test need not have a RUN line to betray it. */
  public static void refuseTests(Path report, List<? extends PlannedTest> tests) {
    if (Files.exists(report)
        && tests.stream().anyMatch(test -> FileTrees.isSame(report, test.source()))) {
      throw refusal(report, "a test");
    }
  }
}
