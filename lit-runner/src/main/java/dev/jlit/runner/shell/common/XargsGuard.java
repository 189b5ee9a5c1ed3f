package dev.jlit.runner.shell.common;

import dev.jlit.runner.shell.syntax.ShellText;
import dev.jlit.runner.shell.syntax.Syntax.Command;
import dev.jlit.runner.shell.syntax.Syntax.Word;
import dev.jlit.runner.util.OneWord;
import java.util.List;

/**
 * Refuses a line such as {@code find %t | xargs rm} in a folder called {@code my suite}, where
 * xargs would split each path, and the sibling {@code my} would be removed.
 */
public final class XargsGuard {
  private static final String SPLITTERS = " \t\n'\"\\";
  private static final List<String> OTHER_DELIMITERS =
      List.of("-0", "-r0", "-d", "-I", "--null", "--delimiter");

  private XargsGuard() {}

  public static void check(ShellText line) throws NoVerdict {
    if (!OneWord.isProtected(line.text()) || !line.text().contains("xargs")) {
      return;
    }
    boolean sawPath = false;
    for (Command command : line.commands()) {
      List<String> words = command.call().stream().map(Word::text).toList();
      if (sawPath && splitsAndChangesFiles(words)) {
        throw NoVerdict.unresolved(
            "refused: a path with a space or a quote may reach xargs, which would split it and"
                + " change other files; use `xargs -0` or move the suite");
      }
      sawPath |= words.stream().anyMatch(XargsGuard::wouldBeSplit);
    }
  }

  private static boolean splitsAndChangesFiles(List<String> words) {
    List<String> names = words.stream().map(w -> w.substring(w.lastIndexOf('/') + 1)).toList();
    if (names.isEmpty() || !names.get(0).equals("xargs")) {
      return false;
    }
    for (String name : names) {
      if (OTHER_DELIMITERS.stream().anyMatch(name::startsWith)) {
        return false;
      } else if (Independence.FILE_CHANGERS.contains(name)) {
        return true;
      }
    }
    return false;
  }

  private static boolean wouldBeSplit(String word) {
    return OneWord.protect(SPLITTERS).chars().anyMatch(standIn -> word.indexOf(standIn) >= 0);
  }
}
