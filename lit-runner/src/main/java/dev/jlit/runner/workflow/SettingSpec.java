package dev.jlit.runner.workflow;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How users give one {@link Setting}, and what it bears on.
 *
 * @param flags its names on the command line; none if only JUnit has it
 * @param label what stands for its value in the help
 * @param choices the values of a {@link ValueType#CHOICE}
 * @param key its JUnit configuration parameter; one that ends in a dot is followed by a name
 * @param variable the environment variable that gives the command line its default
 */
public record SettingSpec(
    ValueType type,
    List<String> flags,
    String label,
    List<String> choices,
    @Nullable String key,
    @Nullable String variable,
    Effect effect) {
  /** What a setting can change about the outcome of a run. */
  public enum Effect {
    /** It changes what is printed or written, or how soon. A run that it cuts short fails. */
    HARMLESS,
    /** It is harmless in a shard, since the merge sees that all ran and has its own status. */
    HARMLESS_UNTIL_MERGED,
    /** It may change which tests run or whether the run passes. This is the default. */
    OUTCOME,
    /** It may also change a test's verdict, so the command that reruns the test repeats it. */
    VERDICTS
  }

  static SettingSpec flag(String... flags) {
    return value(ValueType.SWITCH, "", flags);
  }

  static SettingSpec value(ValueType type, String label, String... flags) {
    return new SettingSpec(type, List.of(flags), label, List.of(), null, null, Effect.OUTCOME);
  }

  SettingSpec oneOf(String... names) {
    return new SettingSpec(type, flags, label, List.of(names), key, variable, effect);
  }

  SettingSpec junit(String parameter) {
    return new SettingSpec(type, flags, label, choices, parameter, variable, effect);
  }

  SettingSpec orVariable(String name) {
    return new SettingSpec(type, flags, label, choices, key, name, effect);
  }

  SettingSpec changesVerdicts() {
    return new SettingSpec(type, flags, label, choices, key, variable, Effect.VERDICTS);
  }

  SettingSpec harmless() {
    return new SettingSpec(type, flags, label, choices, key, variable, Effect.HARMLESS);
  }

  SettingSpec harmlessUntilMerged() {
    return new SettingSpec(
        type, flags, label, choices, key, variable, Effect.HARMLESS_UNTIL_MERGED);
  }

  /** The value, or null if the text is not one. */
  public @Nullable Object parse(String text) {
    Object value = type.parse(text);
    return value == null || (type == ValueType.CHOICE && !choices.contains(value)) ? null : value;
  }
}
