package dev.jlit.runner.suite.script;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Finds FileCheck's {@code --check-prefix} options in RUN lines as they are written. Substitution
 * keeps no places, so an edit that rests on this is confirmed by parsing or running the result.
 */
public final class PrefixOptions {
  private static final String OPTION = "-check-prefix";

  /**
   * Finds text that ends in a list of prefixes, as while one is typed. Its group is the last name.
   */
  public static final Pattern UNFINISHED =
      Pattern.compile(OPTION + "(?:es)?[= ](?:[-\\w]*,)*+([-\\w]*)$");

  private static final Pattern LIST =
      Pattern.compile(OPTION + "(?:es)?[= ]+[\"']?((?:[-\\w,]|%\\{[-\\w]+})*+)");
  private static final Pattern NAME = Pattern.compile("[-\\w]+");

  private PrefixOptions() {}

  /** Whether any of a command's words names prefixes, so that CHECK is no longer the default. */
  public static boolean areAmong(List<String> words) {
    return words.stream().anyMatch(word -> word.contains(OPTION));
  }

  /** Each name in the lists of prefixes on a line, with its place. */
  public static List<MatchResult> namesIn(String line) {
    return LIST.matcher(line)
        .results()
        .flatMap(list -> NAME.matcher(line).region(list.start(1), list.end(1)).results())
        .toList();
  }
}
