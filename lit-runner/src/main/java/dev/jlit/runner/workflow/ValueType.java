package dev.jlit.runner.workflow;

import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a setting's value is, and its parser. */
public enum ValueType {
  /** A flag without a value. As a JUnit parameter it is {@code true}, {@code false} or empty. */
  SWITCH("true or false"),
  /** A switch that also has a {@code --no-} form. */
  NEGATABLE("true or false"),
  TEXT("text"),
  /** Text that may be given many times, of which every value counts. */
  LIST("text"),
  PATH("a path"),
  POSITIVE("a whole number of at least 1"),
  NON_NEGATIVE("a whole number of at least 0"),
  /** A count or {@code all}, which may be left out. */
  OPTIONAL_COUNT("a whole number of at least 1"),
  SECONDS("a number of seconds"),
  /** The name of an enum constant, in either case. */
  CHOICE("one of its choices");

  private final String description;

  ValueType(String description) {
    this.description = description;
  }

  /** Such as {@code a number of seconds}. */
  public String description() {
    return description;
  }

  public boolean isSwitch() {
    return this == SWITCH || this == NEGATABLE;
  }

  /** The value, or null if the text is not of this type. */
  @Nullable Object parse(String text) {
    String word = text.strip();
    return switch (this) {
      case SWITCH, NEGATABLE ->
          (word.isEmpty() || word.equals("true"))
              ? Boolean.TRUE
              : word.equals("false") ? Boolean.FALSE : null;
      case TEXT, LIST -> text;
      case PATH -> Path.of(text);
      case POSITIVE -> atLeast(1, word);
      case NON_NEGATIVE -> atLeast(0, word);
      case OPTIONAL_COUNT ->
          word.equalsIgnoreCase("all") ? Integer.valueOf(Integer.MAX_VALUE) : atLeast(1, word);
      case SECONDS ->
          word.matches("(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?") ? Double.valueOf(word) : null;
      case CHOICE -> word.toUpperCase(Locale.ROOT).replace('-', '_');
    };
  }

  private static @Nullable Integer atLeast(int minimum, String word) {
    try {
      int value = Integer.parseInt(word);
      return value >= minimum ? value : null;
    } catch (NumberFormatException e) {
      return null;
    }
  }
}
