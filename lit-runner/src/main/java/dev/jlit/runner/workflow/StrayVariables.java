package dev.jlit.runner.workflow;

import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.suite.config.Config;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the user's variables that change verdicts or selection under any front end. They may be
 * left over from other work, so no baseline can rest on them.
 */
final class StrayVariables {
  /** These are passed on to tests. */
  private static final List<String> OF_TESTS = List.of("FILECHECK_OPTS", "GTEST_FILTER");

  /** FileCheck's options that only change what it prints. */
  private static final Pattern ONLY_PRINTING =
      Pattern.compile(
          "\\s*(?:--?(?:vv?|color(?:=\\w+)?|dump-input(?:=|\\s+)(?:always|never|fail)"
              + "|dump-input-(?:context|filter)(?:=|\\s+)[\\w-]+)(?:\\s+|$))*");

  /** The lit package reads these while it evaluates a Python config. */
  private static final List<String> OF_PYTHON_CONFIGS =
      List.of("LIT_USE_INTERNAL_SHELL", "LIT_CLANG_STD_GROUP", "LLVM_ENABLE_MACHINE_VERIFIER");

  /** These give a build's JVM its system properties, and so JUnit its settings. */
  private static final List<String> OF_BUILDS =
      List.of(
          "JAVA_TOOL_OPTIONS",
          "JDK_JAVA_OPTIONS",
          "_JAVA_OPTIONS",
          "JAVA_OPTS",
          "MAVEN_OPTS",
          "MAVEN_ARGS",
          "GRADLE_OPTS");

  private static final Pattern PROPERTY = Pattern.compile("-D\\s*(jlit\\.\\w*)");

  private StrayVariables() {}

  /** The first such variable. One that {@code --pass-env} names is meant. */
  static Optional<String> in(Session run) {
    Map<String, String> environment = run.options().environment();
    return Stream.of(OF_TESTS, OF_PYTHON_CONFIGS, OF_BUILDS)
        .flatMap(List::stream)
        .filter(name -> !run.options().passedVariables().contains(name))
        .filter(name -> matters(name, environment.getOrDefault(name, ""), run))
        .findFirst();
  }

  /** How a user who means the variable can say so. */
  static String remedy(String name) {
    return OF_TESTS.contains(name) || OF_PYTHON_CONFIGS.contains(name)
        ? "set it in the config, or name it with --pass-env"
        : "give the same on the command line";
  }

  private static boolean matters(String name, String value, Session run) {
    if (value.isEmpty()
        || (name.equals("FILECHECK_OPTS") && ONLY_PRINTING.matcher(value).matches())) {
      return false;
    }
    if (OF_BUILDS.contains(name)) {
      return PROPERTY.matcher(value).results().anyMatch(property -> !isHarmless(property.group(1)));
    }
    Stream<Config> configs = run.discovered().stream().map(test -> test.config());
    return OF_PYTHON_CONFIGS.contains(name)
        ? configs.anyMatch(config -> config.origin() == Config.Origin.PYTHON)
        : configs.anyMatch(config -> config.environment().getOrDefault(name, "").contains(value));
  }

  /** A pom often names jlit's version {@code jlit.version}. */
  private static boolean isHarmless(String key) {
    return key.equals("jlit.version")
        || Stream.of(Setting.values())
            .map(Setting::spec)
            .anyMatch(
                spec -> key.equals(spec.key()) && spec.effect() == SettingSpec.Effect.HARMLESS);
  }
}
