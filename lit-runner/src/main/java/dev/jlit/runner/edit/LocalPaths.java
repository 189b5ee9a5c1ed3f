package dev.jlit.runner.edit;

import dev.jlit.runner.config.TestPaths;
import java.io.File;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells text that holds a path of this run or this machine, and so would not hold on another. */
public final class LocalPaths implements Predicate<String> {
  static final String OBJECTION = "the new text is in a temporary path, or one of this machine";

  /** The first name of an absolute path, which may follow an option as in {@code -I/usr}. */
  private static final Pattern ROOT =
      Pattern.compile("(?:(?<![\\w./\\\\-])(?:-[A-Za-z]+)?)(/[\\w.+-]+)/|\\b[A-Za-z]:[/\\\\]\\w");

  private final String temporaryName;

  public LocalPaths(TestPaths paths) {
    temporaryName = String.valueOf(paths.temporary().getFileName());
  }

  @Override
  public boolean test(String text) {
    Matcher root = ROOT.matcher(text);
    while (root.find()) {
      String folder = root.group(1);
      if (folder == null || (!folder.equals("/dev") && new File(folder).isDirectory())) {
        return true;
      }
    }
    return text.contains(temporaryName);
  }
}
