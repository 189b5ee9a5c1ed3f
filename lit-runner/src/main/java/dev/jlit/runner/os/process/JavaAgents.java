package dev.jlit.runner.os.process;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Passes this JVM's agents on to the JVMs that it starts, so that coverage includes them. */
final class JavaAgents {
  private static final String OPTION = "-javaagent:";

  /** These tie one JVM to an IDE. */
  private static final Pattern OF_IDES =
      Pattern.compile("(idea_rt|debugger-agent|javaagent-shaded)\\.jar");

  private JavaAgents() {}

  /** The options, with paths that hold in any folder. */
  static List<String> ofThisJvm() {
    List<String> agents = new ArrayList<>();
    for (String option : ManagementFactory.getRuntimeMXBean().getInputArguments()) {
      if (option.startsWith(OPTION)) {
        forChild(option).ifPresent(agents::add);
      }
    }
    return agents;
  }

  static Optional<String> forChild(String option) {
    String[] parts = option.substring(OPTION.length()).split("=", 2);
    Path jar = Path.of(parts[0]).toAbsolutePath();
    String name = String.valueOf(jar.getFileName());
    if (name.contains("jacoco")) {
      return forJacoco(parts.length > 1 ? parts[1] : "").map(own -> OPTION + jar + "=" + own);
    }
    return OF_IDES.matcher(name).matches()
        ? Optional.empty()
        : Optional.of(OPTION + jar + (parts.length > 1 ? "=" + parts[1] : ""));
  }

  /** Every JVM adds to the one file. A socket would serve only the first. */
  private static Optional<String> forJacoco(String arguments) {
    Map<String, String> settings = new LinkedHashMap<>();
    for (String setting : arguments.split(",(?=\\w+=)", -1)) {
      String[] pair = setting.split("=", 2);
      if (pair.length == 2) {
        settings.put(pair[0], pair[1]);
      }
    }
    if (!settings.getOrDefault("output", "file").equals("file")) {
      return Optional.empty();
    }
    settings.putIfAbsent("destfile", "jacoco.exec");
    for (String path : List.of("destfile", "classdumpdir")) {
      settings.computeIfPresent(path, (key, value) -> Path.of(value).toAbsolutePath().toString());
    }
    settings.put("append", "true");
    return Optional.of(
        settings.entrySet().stream()
            .map(setting -> setting.getKey() + "=" + setting.getValue())
            .collect(Collectors.joining(",")));
  }
}
