package dev.jlit.runner.junit;

import dev.jlit.runner.config.Cell;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.support.JlitException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.ConfigurationParameters;

/** The configuration parameters that start with {@code jlit.}, which all styles of test share. */
final class Settings {
  static final String PARAM = "jlit.param.";
  static final String MATRIX = "jlit.matrix.";
  static final String FILTER = "jlit.filter";
  static final String BASELINE = "jlit.baseline";
  static final String WRITE_BASELINE = "jlit.writeBaseline";
  static final String ALLOW_EMPTY = "jlit.allowEmptyRuns";
  static final String ALLOW_UNUSED = "jlit.allowUnusedSettings";

  private static final List<String> CHANGING_VERDICTS =
      List.of("jlit.timeout", "jlit.folder", "jlit.keepGoing", "jlit.strict", "jlit.retries");
  private static final List<String> OTHERS =
      List.of(
          FILTER,
          ALLOW_EMPTY,
          ALLOW_UNUSED,
          Leaves.PARAMETER,
          "jlit.workers",
          "jlit.commandsPerGpu",
          "jlit.outputs",
          "jlit.update",
          BASELINE,
          WRITE_BASELINE,
          "jlit.html",
          "jlit.json",
          "jlit.markdown");

  /** The launcher sets these for itself, and a pom often names jlit's version so. */
  private static final Set<String> NOT_SETTINGS =
      Set.of(
          "jlit.launcher", "jlit.terminal", "jlit.errorTerminal", "jlit.userLcAll", "jlit.version");

  private final Map<String, String> values = new TreeMap<>();

  Settings(ConfigurationParameters parameters) {
    for (String key : parameters.keySet()) {
      put(key, parameters.get(key).orElse(""));
    }
  }

  /** What can be known without JUnit's launcher: its file, and the system properties. */
  Settings() {
    for (Properties source : List.of(projectFile(), System.getProperties())) {
      source.stringPropertyNames().forEach(key -> put(key, source.getProperty(key)));
    }
  }

  private void put(String key, String value) {
    if (key.startsWith("jlit.") && !NOT_SETTINGS.contains(key)) {
      values.put(key, value);
    }
  }

  private static Properties projectFile() {
    Properties properties = new Properties();
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    try (InputStream file = loader.getResourceAsStream("junit-platform.properties")) {
      if (file != null) {
        properties.load(file);
      }
      return properties;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  boolean has(String key) {
    return values.containsKey(key);
  }

  boolean hasBaseline() {
    return path(BASELINE) != null || path(WRITE_BASELINE) != null;
  }

  /** Whether it holds for every run of the project, so that one class need not use it. */
  boolean isProjectWide(String key) {
    return System.getProperty(key) == null && projectFile().containsKey(key);
  }

  Leaves leaves() {
    return Leaves.of(values.get(Leaves.PARAMETER));
  }

  /** Where relative paths start. */
  Path folder() {
    return Path.of(values.getOrDefault("jlit.folder", ""));
  }

  RunOptions newOptions() {
    return new RunOptions(folder(), System.getenv());
  }

  /** Overrides what the test class has chosen. Throws for a setting that jlit does not know. */
  RunOptions applyTo(RunOptions options) {
    values.forEach(
        (key, value) -> {
          if (key.startsWith(PARAM)) {
            options.param(key.substring(PARAM.length()), value);
          } else if (key.startsWith(MATRIX)) {
            applyAxis(key.substring(MATRIX.length()), value, options);
          } else if (!CHANGING_VERDICTS.contains(key) && !OTHERS.contains(key)) {
            throw unknown(key);
          }
        });
    number("jlit.workers", 1).ifPresent(options::workers);
    number("jlit.commandsPerGpu", 1).ifPresent(options::commandsPerGpu);
    number("jlit.timeout", 0).ifPresent(options::timeoutSeconds);
    number("jlit.retries", 0).ifPresent(options::retries);
    flag("jlit.keepGoing").ifPresent(options::keepGoing);
    flag("jlit.strict").ifPresent(options::strict);
    flag("jlit.update").ifPresent(options::updateTests);
    flag(ALLOW_EMPTY).ifPresent(options.selection()::allowEmptyRuns);
    flag(ALLOW_UNUSED);
    options.keepGoing(options.keepGoing() || hasBaseline());
    options.keepPassingOutput(options.keepPassingOutput() || has("jlit.json"));
    Optional.ofNullable(values.get(FILTER)).ifPresent(options.selection()::filter);
    if (has("jlit.outputs")) {
      options.outputFolder(path("jlit.outputs"));
    } else if (options.outputFolder() == null) {
      options.outputFolder(Build.outputFolder(options.folder()));
    }
    return options;
  }

  private void applyAxis(String param, String list, RunOptions options) {
    if (has(PARAM + param)) {
      throw new JlitException(PARAM + param + " and " + MATRIX + param + " set the same param");
    }
    if (list.isEmpty()) {
      throw new JlitException(MATRIX + param + " needs VALUE,VALUE...");
    }
    options.matrix(param, Cell.valuesOf(list));
  }

  private static JlitException unknown(String key) {
    List<String> known =
        Stream.concat(CHANGING_VERDICTS.stream(), OTHERS.stream()).sorted().toList();
    return new JlitException(
        "unknown setting %s; there are %sNAME, %sNAME, %s"
            .formatted(key, PARAM, MATRIX, String.join(", ", known)));
  }

  /** The options of a build's command line that would give a test the same verdict again. */
  List<String> forRerun() {
    return values.entrySet().stream()
        .filter(setting -> changesVerdicts(setting.getKey()))
        .filter(setting -> setting.getValue().equals(System.getProperty(setting.getKey())))
        .map(setting -> "-D" + setting.getKey() + "=" + setting.getValue())
        .toList();
  }

  private static boolean changesVerdicts(String key) {
    return key.startsWith(PARAM) || key.startsWith(MATRIX) || CHANGING_VERDICTS.contains(key);
  }

  /** Null if it is not set, or is empty. */
  @Nullable Path path(String key) {
    String value = values.getOrDefault(key, "");
    return value.isEmpty() ? null : folder().toAbsolutePath().resolve(value);
  }

  /** A bare {@code -Dname} means true. */
  Optional<Boolean> flag(String key) {
    return text(key, "true|false|", "true or false").map(text -> !text.equals("false"));
  }

  private Optional<Integer> number(String key, int least) {
    String form = least == 0 ? "\\d{1,9}" : "[1-9]\\d{0,8}";
    return text(key, form, "a whole number of at least " + least).map(Integer::valueOf);
  }

  private Optional<String> text(String key, String form, String formInWords) {
    Optional<String> text = Optional.ofNullable(values.get(key)).map(String::strip);
    if (text.isPresent() && !text.get().matches(form)) {
      throw new JlitException(key + " must be " + formInWords + ", not '" + text.get() + "'");
    }
    return text;
  }
}
