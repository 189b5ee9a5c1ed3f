package dev.jlit.runner.cli;

import dev.jlit.runner.gate.Judgement;
import dev.jlit.runner.report.ReportWriter;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.AtomicFile;
import dev.jlit.runner.util.FileTrees;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Puts reports in their places. */
final class ReportFiles {
  private ReportFiles() {}

  /** Whether a report takes the place of what the file holds, rather than adding to it. */
  static boolean isReplaced(Path file, Host host) {
    return writer(host).replaces(file) && ownStream(file, host) == null;
  }

  /** For {@code r.xml}, a name such as {@code r.2kq9zx1mw0c4d.xml}. */
  static Path uniqueLike(Path file) {
    String name = String.valueOf(file.getFileName());
    int dot = name.lastIndexOf('.') > 0 ? name.lastIndexOf('.') : name.length();
    String word =
        Long.toUnsignedString(ThreadLocalRandom.current().nextLong(), Character.MAX_RADIX);
    return file.resolveSibling(name.substring(0, dot) + "." + word + name.substring(dot));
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
      }
      writer(host).write(file, text);
      return true;
    } catch (IOException | JlitException e) {
      host.error(String.valueOf(e.getMessage()));
      return false;
    }
  }

  /**
   * Opened anew, a log would have a second position, and later lines would overwrite the report.
   */
  private static @Nullable PrintStream ownStream(Path file, Host host) {
    if (FileTrees.isSame(file, Path.of("/dev/stdout"))) {
      return host.out();
    }
    return FileTrees.isSame(file, Path.of("/dev/stderr")) ? host.err() : null;
  }

  static boolean writeMarkdown(@Nullable Path file, Judgement judgement, Host host) {
    return file == null || write(file, writer(host).markdown(file, judgement), host);
  }

  private static ReportWriter writer(Host host) {
    return new ReportWriter(
        host.environment(), warning -> host.say("jlit: warning: " + warning.text()));
  }
}
