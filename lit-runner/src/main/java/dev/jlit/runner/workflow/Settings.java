package dev.jlit.runner.workflow;

import dev.jlit.runner.support.JlitException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The settings that a user gave, parsed and in their order. Of a single value, the last counts. */
public final class Settings {
  /**
   * One setting as it was given.
   *
   * @param name the flag or the JUnit parameter that gave it
   * @param variable the environment variable that held it, if any
   */
  public record Entry(
      Setting setting, String name, String text, Object value, @Nullable String variable) {
    public boolean isOn() {
      return (Boolean) value;
    }

    public int number() {
      return (Integer) value;
    }

    public Path path() {
      return (Path) value;
    }

    public <E extends Enum<E>> E choice(Class<E> type) {
      return Enum.valueOf(type, (String) value);
    }
  }

  private final List<Entry> entries = new ArrayList<>();

  /** Adds a value. Throws {@link JlitException} if it is not of the setting's type. */
  public void add(Setting setting, String name, String text, @Nullable String variable) {
    Object value = setting.spec().parse(text);
    if (value == null) {
      String type = setting.spec().type().description();
      throw new JlitException(
          variable == null
              ? name + " must be " + type + ", not '" + text + "'"
              : variable + ": '" + text + "' is not " + type);
    }
    entries.add(new Entry(setting, name, text, value, variable));
  }

  /** Gives the setting the variable's value, unless it has one or the variable says nothing. */
  public void addDefault(Setting setting, String variable, Map<String, String> environment) {
    String text = environment.getOrDefault(variable, "");
    if (!text.isEmpty() && last(setting) == null) {
      add(setting, setting.flagName(), text, variable);
    }
  }

  /** Does {@link #addDefault} for each setting that has a variable. */
  public void addDefaults(Map<String, String> environment) {
    for (Setting setting : Setting.values()) {
      String variable = setting.spec().variable();
      if (variable != null) {
        addDefault(setting, variable, environment);
      }
    }
  }

  public List<Entry> entries() {
    return Collections.unmodifiableList(entries);
  }

  /** The entry that counts, or null if the setting was not given. */
  public @Nullable Entry last(Setting setting) {
    Entry last = null;
    for (Entry entry : entries) {
      last = entry.setting() == setting ? entry : last;
    }
    return last;
  }

  public boolean isOn(Setting setting) {
    Entry entry = last(setting);
    return entry != null && entry.isOn();
  }

  public @Nullable Path path(Setting setting) {
    Entry entry = last(setting);
    return entry == null ? null : entry.path();
  }

  /** Every value of a {@link ValueType#LIST}. */
  public List<String> list(Setting setting) {
    return entries.stream()
        .filter(entry -> entry.setting() == setting)
        .map(entry -> entry.text())
        .toList();
  }

  /** Whether a baseline is to be read or written. */
  public boolean hasBaseline() {
    return last(Setting.BASELINE) != null || last(Setting.WRITE_BASELINE) != null;
  }

  /** The first variable of the environment that gave a setting on which no baseline may rest. */
  public Optional<String> strayVariable() {
    boolean ownBaseline = false;
    for (Entry entry : entries) {
      ownBaseline |= isBaseline(entry) && entry.variable() == null;
    }
    for (Entry entry : entries) {
      // A build's target can be gated through LIT_OPTS, but the command's own gate must stay as it
      // is.
      boolean matters =
          switch (entry.setting().spec().effect()) {
            case HARMLESS -> ownBaseline && isBaseline(entry);
            case HARMLESS_UNTIL_MERGED -> hasBaseline();
            case OUTCOME, VERDICTS -> true;
          };
      if (matters && entry.variable() != null) {
        return Optional.of(entry.variable());
      }
    }
    return Optional.empty();
  }

  private static boolean isBaseline(Entry entry) {
    return entry.setting() == Setting.BASELINE || entry.setting() == Setting.WRITE_BASELINE;
  }
}
