package dev.jlit.runner.support;

import java.util.Locale;

/** Something that a config or the runner tells the user, apart from test results. */
public record Message(Level level, String text) {
  /** In rising order of weight. After an error, discovery finishes but no test runs. */
  public enum Level {
    /** Text that a config printed, shown as it is. */
    OUTPUT,
    DEBUG,
    NOTE,
    WARNING,
    ERROR
  }

  public static Message note(String text) {
    return new Message(Level.NOTE, text);
  }

  public static Message warning(String text) {
    return new Message(Level.WARNING, text);
  }

  /** Such as {@code jlit: warning: ...}. */
  public String labelled() {
    return "jlit: " + level.name().toLowerCase(Locale.ROOT) + ": " + text;
  }
}
