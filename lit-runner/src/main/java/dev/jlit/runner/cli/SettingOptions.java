package dev.jlit.runner.cli;

import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.workflow.Setting;
import dev.jlit.runner.workflow.SettingSpec;
import dev.jlit.runner.workflow.Settings;
import dev.jlit.runner.workflow.SettingsToOptions;
import dev.jlit.runner.workflow.ValueType;
import java.nio.file.Path;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.Stack;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.IGetter;
import picocli.CommandLine.Model.ISetter;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.TypeConversionException;

/** Gives picocli an option for each {@link Setting}, and gathers the values that it parses. */
final class SettingOptions {
  /** What every command that evaluates configs takes. */
  static final List<Setting> OF_CONFIGS =
      List.of(
          Setting.PARAM,
          Setting.EXTRA_PATH,
          Setting.PASS_ENV,
          Setting.CONFIG_PREFIX,
          Setting.DEBUG);

  private static final String SLOWEST_BY_DEFAULT = "20";

  private final Settings settings = new Settings();
  private @Nullable String variable;

  Settings settings() {
    return settings;
  }

  /** From now on, the words come from this variable of the environment. */
  void readFrom(String name) {
    variable = name;
  }

  /** The options of a run with these settings, in the working folder. */
  RunOptions runOptions(Host host) {
    return SettingsToOptions.apply(
        settings, new RunOptions(Path.of(""), host.environment()), host::say);
  }

  /** The settings that the words may name. Describing all of them slows a short run. */
  static Set<Setting> namedBy(List<String> words) {
    Map<String, Setting> byFlag = new HashMap<>();
    Set<Setting> withLetters = EnumSet.noneOf(Setting.class);
    for (Setting setting : Setting.values()) {
      for (String flag : setting.spec().flags()) {
        byFlag.put(flag, setting);
        if (!flag.startsWith("--")) {
          withLetters.add(setting);
        }
      }
    }
    Set<Setting> named = EnumSet.noneOf(Setting.class);
    for (String word : words) {
      Setting exact = byFlag.get(word.split("=", 2)[0]);
      if (exact != null && word.startsWith("--")) {
        named.add(exact);
      } else if (word.startsWith("--") || word.startsWith("@")) {
        return EnumSet.allOf(Setting.class);
      } else if (word.startsWith("-")) {
        named.addAll(withLetters);
      }
    }
    return named;
  }

  /** In the help, those that are {@code leading} come before the command's annotated options. */
  void addTo(CommandSpec command, Collection<Setting> some, boolean leading) {
    for (Setting setting : some) {
      if (!setting.spec().flags().isEmpty()) {
        command.addOption(describe(setting).order(leading ? -2 : -1).build());
      }
    }
  }

  private OptionSpec.Builder describe(Setting setting) {
    SettingSpec spec = setting.spec();
    Binding binding = new Binding(setting);
    OptionSpec.Builder option =
        OptionSpec.builder(spec.flags().toArray(new String[0]))
            .description(setting.description())
            .hasInitialValue(false)
            .getter(binding)
            .setter(binding);
    if (spec.type().isSwitch()) {
      return option.type(boolean.class).negatable(spec.type() == ValueType.NEGATABLE);
    }
    option.paramLabel(spec.label());
    return switch (spec.type()) {
      case LIST -> option.type(List.class).auxiliaryTypes(String.class);
      case PATH -> option.type(Path.class);
      case OPTIONAL_COUNT ->
          option.type(String.class).converters(binding).arity("0..1").preprocessor(binding);
      case CHOICE ->
          option.type(String.class).converters(binding).completionCandidates(spec.choices());
      default -> option.type(String.class).converters(binding);
    };
  }

  /** Checks and keeps each value of one option. */
  private final class Binding
      implements IGetter, ISetter, ITypeConverter<String>, IParameterPreprocessor {
    private final Setting setting;

    Binding(Setting setting) {
      this.setting = setting;
    }

    /** With no earlier value, picocli hands over each of a list's values alone. */
    @Override
    @SuppressWarnings("TypeParameterUnusedInFormals") // picocli's signature
    public <T> @Nullable T get() {
      return null;
    }

    @Override
    public <T> @Nullable T set(T given) {
      for (Object value : given instanceof List<?> list ? list : List.of(given)) {
        settings.add(setting, setting.flagName(), value.toString(), variable);
      }
      return null;
    }

    @Override
    public String convert(String text) {
      SettingSpec spec = setting.spec();
      if (spec.parse(text) != null) {
        return text;
      }
      throw new TypeConversionException(
          spec.choices().isEmpty()
              ? "'" + text + "' is not " + spec.type().description()
              : "expected one of " + spec.choices() + " (case-insensitive) but was '" + text + "'");
    }

    /** An optional count must follow {@code =}, since a next word is a test's path. */
    @Override
    @SuppressWarnings("JdkObsolete") // The Stack is picocli's.
    public boolean preprocess(
        Stack<String> args, CommandSpec command, ArgSpec option, Map<String, Object> info) {
      if (!"=".equals(info.get("separator"))) {
        args.push(SLOWEST_BY_DEFAULT);
      }
      return false;
    }
  }
}
