package dev.jlit.runner.suite.format.gtest;

import java.util.Map;
import java.util.regex.Pattern;

/** GoogleTest's own filter: globs between colons, of which those after a dash exclude. */
record NameFilter(String text) {
  static final String VARIABLE = "GTEST_FILTER";

  static NameFilter in(Map<String, String> environment) {
    return new NameFilter(environment.getOrDefault(VARIABLE, ""));
  }

  boolean admits(InnerTest test) {
    String[] halves = text.split("-", 2);
    return (halves[0].isEmpty() || matches(halves[0], test))
        && (halves.length == 1 || !matches(halves[1], test));
  }

  private static boolean matches(String globs, InnerTest test) {
    String regex =
        Pattern.quote(globs)
            .replace("*", "\\E.*\\Q")
            .replace("?", "\\E.\\Q")
            .replace(":", "\\E|\\Q");
    return test.dotted().matches(regex);
  }
}
