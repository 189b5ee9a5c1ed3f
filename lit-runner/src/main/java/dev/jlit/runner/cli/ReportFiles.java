package dev.jlit.runner.cli;

import dev.jlit.runner.config.ConfigFiles;
import dev.jlit.runner.format.RunLineSearch;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.AtomicFile;
import dev.jlit.runner.util.IoErrors;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts reports in their places, and never over what a person wrote. */
final class ReportFiles {
  /** A config may load files of any name with these endings. */
  private static final List<String> CONFIG_ENDINGS = List.of(".toml", ".cfg", ".py", ".in");

  private ReportFiles() {}

  /** Whether a report takes the place of what the file holds, rather than adding to it. */
  static boolean isReplaced(Path file, Host host) {
    return !AtomicFile.isStream(file)
        && !isStepSummary(file, host)
        && ownStream(file, host) == null;
  }

  /** Refuses a test or a config, as when a forgotten name makes the next argument the report. */
  static void refuseTestOrConfig(Path file, String configPrefix) {
    boolean exists = Files.isRegularFile(file);
    String name = String.valueOf((exists ? realPath(file) : file).getFileName());
    if (new ConfigFiles(configPrefix).isConfig(name)
        || (exists && CONFIG_ENDINGS.stream().anyMatch(name::endsWith))) {
      throw refusal(file, "a config");
    }
    if (exists && RunLineSearch.in(file.toFile()) == RunLineSearch.TEST) {
      throw refusal(file, "a test, to judge by its RUN lines");
    }
  }

  static JlitException refusal(Path file, String role) {
    return new JlitException("a report would overwrite " + file + ", which is " + role);
  }

  /** Writes the file, if one is named, and says whether all went well. */
  static boolean write(@Nullable Path file, AtomicFile.Text text, Host host) {
    if (file == null) {
      return true;
    }
    host.out().flush();
    try {
      PrintStream stream = ownStream(file, host);
      if (stream != null) {
        text.encodeTo(stream);
        return !stream.checkError();
      } else if (isStepSummary(file, host)) {
        AtomicFile.append(file, out -> text.writeTo(out.append('\n')));
      } else {
        AtomicFile.write(file, text);
      }
      return true;
    } catch (IOException | JlitException e) {
      host.error(String.valueOf(e.getMessage()));
      return false;
    }
  }

  static boolean isSame(Path one, Path other) {
    try {
      return (Files.exists(one) && Files.exists(other))
          ? Files.isSameFile(one, other)
          : one.toAbsolutePath().normalize().equals(other.toAbsolutePath().normalize());
    } catch (IOException e) {
      throw new JlitException("cannot read " + one + ": " + IoErrors.describe(e), e);
    }
  }

  /**
   * Opened anew, a log would have a second position, and later lines would overwrite the report.
   */
  private static @Nullable PrintStream ownStream(Path file, Host host) {
    if (isSame(file, Path.of("/dev/stdout"))) {
      return host.out();
    }
    return isSame(file, Path.of("/dev/stderr")) ? host.err() : null;
  }

  /** All the commands of a GitHub step write to this one file. */
  private static boolean isStepSummary(Path file, Host host) {
    String summary = host.environment().getOrDefault("GITHUB_STEP_SUMMARY", "");
    return !summary.isEmpty() && isSame(file, Path.of(summary));
  }

  private static Path realPath(Path file) {
    try {
      return file.toRealPath();
    } catch (IOException e) {
      throw new JlitException("cannot read " + file + ": " + IoErrors.describe(e), e);
    }
  }
}
