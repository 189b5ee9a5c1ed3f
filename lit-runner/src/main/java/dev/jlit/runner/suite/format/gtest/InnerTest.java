package dev.jlit.runner.suite.format.gtest;

import java.util.ArrayList;
import java.util.List;

/** One test inside a program. */
record InnerTest(String suite, String name) {
  /** A listing has a line for each suite, and below it an indented line for each test. */
  static List<InnerTest> enabledIn(String listing) {
    List<InnerTest> tests = new ArrayList<>();
    String suite = "";
    for (String line : listing.split("\n", -1)) {
      int comment = line.indexOf('#');
      String name = (comment < 0 ? line : line.substring(0, comment)).strip();
      if (!line.startsWith("  ")) {
        suite = name.endsWith(".") ? name.substring(0, name.length() - 1) : "";
      } else if (!suite.isEmpty() && !name.isEmpty() && !isDisabled(suite) && !isDisabled(name)) {
        tests.add(new InnerTest(suite, name));
      }
    }
    return tests;
  }

  private static boolean isDisabled(String name) {
    return name.startsWith("DISABLED_") || name.contains("/DISABLED_");
  }

  /** As GoogleTest's filters and output name it. */
  String dotted() {
    return suite + "." + name;
  }
}
