package dev.jlit.runner.junit;

import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.workflow.Setting;
import dev.jlit.runner.workflow.SettingSpec;
import dev.jlit.runner.workflow.Settings;
import dev.jlit.runner.workflow.SettingsToOptions;
import dev.jlit.runner.workflow.ValueType;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.platform.engine.ConfigurationParameters;

/** The configuration parameters that start with {@code jlit.}, which all styles of test share. */
final class JUnitSettings {
  /** The launcher sets these for itself, and a pom often names jlit's version so. */
  private static final Set<String> NOT_SETTINGS =
      Set.of(
          "jlit.launcher", "jlit.terminal", "jlit.errorTerminal", "jlit.userLcAll", "jlit.version");

  private final Map<String, String> values = new TreeMap<>();

  JUnitSettings(ConfigurationParameters parameters) {
    for (String key : parameters.keySet()) {
      put(key, parameters.get(key).orElse(""));
    }
  }

  /** What can be known without JUnit's launcher: its file, and the system properties. */
  JUnitSettings() {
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

  /** Whether it holds for every run of the project, so that one class need not use it. */
  boolean isProjectWide(String key) {
    return System.getProperty(key) == null && projectFile().containsKey(key);
  }

  boolean allowsUnused() {
    return parse().isOn(Setting.ALLOW_UNUSED_SETTINGS);
  }

  Leaves leaves() {
    return Leaves.of(values.get(Setting.LEAVES.key()));
  }

  /** Where relative paths start. */
  Path folder() {
    return Path.of(values.getOrDefault(Setting.FOLDER.key(), ""));
  }

  RunOptions newOptions() {
    return new RunOptions(folder(), System.getenv());
  }

  /** Overrides what the test class has chosen. Throws for a setting that jlit does not know. */
  RunOptions applyTo(RunOptions options) {
    if (options.outputFolder() == null) {
      options.outputFolder(BuildProject.outputFolder(options.folder()));
    }
    return SettingsToOptions.apply(parse(), options, BuildLog::say);
  }

  private Settings parse() {
    Settings settings = new Settings();
    values.forEach(
        (key, value) -> {
          Setting setting = settingOf(key);
          if (setting.key().endsWith(".")) {
            settings.add(setting, key, key.substring(setting.key().length()) + "=" + value, null);
          } else if (setting.spec().type() == ValueType.PATH && !value.isEmpty()) {
            settings.add(setting, key, folder().toAbsolutePath().resolve(value).toString(), null);
          } else if (setting.spec().type() != ValueType.PATH || setting == Setting.OUTPUTS) {
            settings.add(setting, key, value, null);
          }
        });
    return settings;
  }

  private static Setting settingOf(String key) {
    Set<String> known = new TreeSet<>();
    for (Setting setting : Setting.values()) {
      String own = setting.spec().key();
      if (own != null && (own.endsWith(".") ? key.startsWith(own) : key.equals(own))) {
        return setting;
      } else if (own != null && !own.endsWith(".")) {
        known.add(own);
      }
    }
    throw new JlitException(
        "unknown setting %s; there are %sNAME, %sNAME, %s"
            .formatted(key, Setting.PARAM.key(), Setting.MATRIX.key(), String.join(", ", known)));
  }

  /**
   * The options of a build's command line that would give a test's lines the same verdicts again.
   */
  List<String> forRerun() {
    List<String> options = new ArrayList<>();
    values.forEach(
        (key, value) -> {
          Setting setting = settingOf(key);
          boolean matters =
              setting.spec().effect() == SettingSpec.Effect.VERDICTS
                  || setting == Setting.KEEP_GOING;
          if (matters && value.equals(System.getProperty(key))) {
            options.add("-D" + key + "=" + value);
          }
        });
    return options;
  }
}
