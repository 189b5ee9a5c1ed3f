package dev.jlit.runner.discovery;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jlit.runner.config.ConfigFiles;
import dev.jlit.runner.config.FolderSettings.Selection;
import dev.jlit.runner.config.TestFormat;
import dev.jlit.runner.support.JlitException;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides whether a file is a test with RUN lines. */
final class FileChooser {
  /** Prose that quotes RUN lines, and the copies that editors and patches leave. */
  private static final List<String> NOT_SEARCHED =
      List.of(".md", ".rst", ".html", ".log", ".diff", ".patch", ".orig", ".rej", ".bak", "~", "#");

  private static final int SEARCHED_BYTES = 16 << 20;

  private final ConfigFiles configs;

  FileChooser(ConfigFiles configs) {
    this.configs = configs;
  }

  /** Whether the walk takes a file that it comes across. */
  boolean isTest(File file, Selection selection) {
    String name = file.getName();
    TestFormat format = selection.format();
    if (format == null
        || format instanceof TestFormat.GoogleTest
        || objection(name, selection) != null) {
      return false;
    }
    if (selection.suffixes() == null) {
      return !configs.isConfig(name) && !endsWithAny(name, NOT_SEARCHED) && hasRunLine(file);
    }
    return !(format instanceof TestFormat.Refused && configs.isConfig(name));
  }

  /** Why a file that the user named is not a test, or null if it is one. */
  @Nullable String objectionToNamed(String name, Selection selection) {
    if (selection.format() instanceof TestFormat.GoogleTest format) {
      return endsWithAny(name, format.suffixes()) ? null : wrongSuffix(format.suffixes());
    }
    return selection.standalone() || selection.format() == null ? null : objection(name, selection);
  }

  private static @Nullable String objection(String name, Selection selection) {
    List<String> suffixes = selection.suffixes();
    if (name.startsWith(".")) {
      return "its name starts with a dot";
    }
    if (selection.excludes().contains(name)) {
      return "the config excludes it";
    }
    return suffixes == null || endsWithAny(name, suffixes) ? null : wrongSuffix(suffixes);
  }

  private static String wrongSuffix(List<String> suffixes) {
    return "its name ends in none of the config's suffixes, " + suffixes;
  }

  private static boolean endsWithAny(String name, List<String> suffixes) {
    for (String suffix : suffixes) {
      if (name.endsWith(suffix)) {
        return true;
      }
    }
    return false;
  }

  private static boolean hasRunLine(File file) {
    if (!file.isFile()) {
      return false;
    }
    try (InputStream in = new FileInputStream(file)) {
      String text = new String(in.readNBytes(4096), ISO_8859_1);
      if (text.indexOf('\0') >= 0) {
        // A test that was saved as UTF-16 is taken, so that it is reported rather than lost.
        return text.contains("R\0U\0N\0:");
      }
      return hasKeyword(text)
          || hasKeyword(text + new String(in.readNBytes(SEARCHED_BYTES), ISO_8859_1));
    } catch (IOException e) {
      throw new JlitException(file + ": cannot be read to look for RUN lines", e);
    }
  }

  private static boolean hasKeyword(String text) {
    for (int at = text.indexOf("RUN:"); at >= 0; at = text.indexOf("RUN:", at + 1)) {
      char before = at == 0 ? ' ' : text.charAt(at - 1);
      if (before >= 128 || (!Character.isLetterOrDigit(before) && "_-\"'`".indexOf(before) < 0)) {
        return true;
      }
    }
    return false;
  }
}
