package dev.jlit.runner.cli;

import java.util.Map;
import java.util.Stack;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.TypeConversionException;

/** Converters for options that count something. */
final class Counts {
  private Counts() {}

  static final class Positive implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      return atLeast(1, text);
    }
  }

  static final class NonNegative implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      return atLeast(0, text);
    }
  }

  /** The length of a list. It must follow {@code =}, since a next word is a test's path. */
  static final class Slowest implements ITypeConverter<Integer>, IParameterPreprocessor {
    @Override
    @SuppressWarnings("JdkObsolete") // The Stack is picocli's.
    public boolean preprocess(
        Stack<String> args, CommandSpec command, ArgSpec option, Map<String, Object> info) {
      if (!"=".equals(info.get("separator"))) {
        args.push("20");
      }
      return false;
    }

    @Override
    public Integer convert(String text) {
      return text.equalsIgnoreCase("all") ? Integer.MAX_VALUE : atLeast(1, text);
    }
  }

  static final class Seconds implements ITypeConverter<Double> {
    @Override
    public Double convert(String text) {
      if (!text.matches("(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?")) {
        throw new TypeConversionException("'" + text + "' is not a number of seconds");
      }
      return Double.parseDouble(text);
    }
  }

  private static int atLeast(int minimum, String text) {
    try {
      int value = Integer.parseInt(text.strip());
      if (value >= minimum) {
        return value;
      }
    } catch (NumberFormatException e) {
      // Refused below, in the same words.
    }
    throw new TypeConversionException(
        "'" + text + "' is not a whole number of at least " + minimum);
  }
}
