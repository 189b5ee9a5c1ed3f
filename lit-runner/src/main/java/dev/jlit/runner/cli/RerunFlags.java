package dev.jlit.runner.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** Picks the options that can change a test's verdict, for the command that reruns it. */
final class RerunFlags {
  private static final Set<String> KEPT =
      Set.of(
          "--param",
          "--path",
          "--pass-env",
          "--config-prefix",
          "--timeout",
          "--max-retries-per-test",
          "--vg",
          "--vg-leak",
          "--vg-arg",
          "--per-test-coverage",
          "--cross-check",
          "--java-tool",
          "--java-main",
          "--builtin-tools",
          "--external-tools",
          "--no-gtest-sharding",
          "--no-execute",
          "--strict",
          "--no-strict",
          "--unsupported-not",
          "--xfail",
          "--xfail-not");

  private RerunFlags() {}

  static List<String> of(String launcher, ParseResult parsed) {
    List<String> words = new ArrayList<>(List.of(launcher));
    for (OptionSpec option : parsed.matchedOptionsSet()) {
      String name = option.longestName();
      if (!KEPT.contains(name)) {
        continue;
      }
      if (option.arity().max() == 0) {
        words.add(Boolean.FALSE.equals(option.getValue()) ? "--no-" + name.substring(2) : name);
      } else {
        for (String value : option.originalStringValues()) {
          words.add((name.equals("--param") ? "-D" : name + "=") + value);
        }
      }
    }
    return words;
  }
}
