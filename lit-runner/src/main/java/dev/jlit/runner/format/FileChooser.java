package dev.jlit.runner.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jlit.runner.config.FolderSettings.TestFiles;
import dev.jlit.runner.config.TestFormat;
import dev.jlit.runner.support.JlitException;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides which files are tests, for the formats in which each test is a file. */
public final class FileChooser {
  /** Prose that quotes RUN lines, and the copies that editors and patches leave. */
  private static final List<String> NOT_SEARCHED =
      List.of(".md", ".rst", ".html", ".log", ".diff", ".patch", ".orig", ".rej", ".bak", "~", "#");

  private static final int SEARCHED_BYTES = 16 << 20;

  private FileChooser() {}

  /** The names of the folder's tests: by their suffixes or, without any, by their RUN lines. */
  public static List<String> list(TestFormat.Listing listing) {
    TestFiles wanted = listing.settings().testFiles();
    List<String> names = new ArrayList<>();
    for (File file : listing.files()) {
      String name = file.getName();
      if (objection(name, wanted) == null
          && (wanted.suffixes() != null
              || (!listing.configs().isConfig(name)
                  && !endsWithAny(name, NOT_SEARCHED)
                  && hasRunLine(file)))) {
        names.add(name);
      }
    }
    return names;
  }

  /** Why a file that the user named is not a test, or null if it is one. */
  public static @Nullable String objectionToNamed(String name, TestFiles wanted) {
    return wanted.standalone() ? null : objection(name, wanted);
  }

  /** Why the name does not fit, or null if it ends in one of the suffixes. */
  public static @Nullable String objectionToSuffix(String name, List<String> suffixes) {
    return endsWithAny(name, suffixes)
        ? null
        : "its name ends in none of the config's suffixes, " + suffixes;
  }

  private static @Nullable String objection(String name, TestFiles selection) {
    List<String> suffixes = selection.suffixes();
    if (name.startsWith(".")) {
      return "its name starts with a dot";
    }
    if (selection.excludes().contains(name)) {
      return "the config excludes it";
    }
    return suffixes == null ? null : objectionToSuffix(name, suffixes);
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
