package dev.jlit.runner.suite.format;

import dev.jlit.runner.suite.config.FolderSettings.TestFiles;
import dev.jlit.runner.suite.config.TestFormat;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.support.Message;
import dev.jlit.runner.util.FileTrees;
import dev.jlit.runner.util.IoErrors;
import java.io.File;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Decides which files are tests, for the formats in which each test is a file. */
public final class FileChooser {
  /** Prose that quotes RUN lines, and the copies that editors and patches leave. */
  private static final List<String> NOT_SEARCHED =
      List.of(".md", ".rst", ".html", ".log", ".diff", ".patch", ".orig", ".rej", ".bak", "~", "#");

  private FileChooser() {}

  /** The sorted names in a folder. One that cannot be listed and entered may hide tests. */
  public static List<String> namesIn(File folder) {
    try {
      List<String> names = new ArrayList<>(FileTrees.names(folder.toPath()));
      if (!new File(folder, ".").exists()) {
        throw new AccessDeniedException(folder.toString());
      }
      names.sort(null);
      return names;
    } catch (IOException e) {
      throw new JlitException(folder + ": this folder cannot be read: " + IoErrors.describe(e), e);
    }
  }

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
                  && looksLikeTest(file, listing.messages())))) {
        names.add(name);
      }
    }
    return names;
  }

  /** Whether an editor's buffer would be taken for a test by its RUN lines. */
  public static boolean holdsTest(String name, String text) {
    return !endsWithAny(name, NOT_SEARCHED) && RunLineSearch.hasKeyword(text);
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

  /** A file that is out of reach is taken, so that its verdict says what is wrong with it. */
  private static boolean looksLikeTest(File file, Consumer<Message> messages) {
    if (!file.isFile()) {
      return !file.exists();
    }
    RunLineSearch found = RunLineSearch.in(file);
    if (found == RunLineSearch.BINARY_WITH_RUN_LINE) {
      messages.accept(
          Message.warning(
              file + " has a RUN line but is binary, so it is not run; set suffixes or excludes"));
    }
    return found == RunLineSearch.TEST;
  }
}
