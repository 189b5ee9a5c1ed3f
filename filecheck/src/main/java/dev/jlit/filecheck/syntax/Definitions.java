package dev.jlit.filecheck.syntax;

import dev.jlit.filecheck.text.Ascii;
import dev.jlit.filecheck.text.EscapedBytes;
import dev.jlit.filecheck.text.Source;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values that {@code -D} options give to variables, by variable index. */
public final class Definitions {
  private byte[] @Nullable [] strings = new byte[0][];
  private @Nullable Number[] numbers = new Number[0];

  private Definitions() {}

  /** A new array of a given size with the strings' values. */
  public byte[] @Nullable [] strings(int size) {
    return Arrays.copyOf(strings, size);
  }

  /** A new array of a given size with the numbers' values. */
  public @Nullable Number[] numbers(int size) {
    return Arrays.copyOf(numbers, size);
  }

  /** Diagnostics quote a made-up text, which has one line for each definition. */
  static Definitions parse(List<String> definitions, Symbols symbols) throws CheckSyntaxException {
    StringBuilder listing = new StringBuilder();
    int[] starts = new int[definitions.size()];
    int[] ends = new int[definitions.size()];
    int size = 0;
    for (int i = 0; i < starts.length; i++) {
      String definition = definitions.get(i);
      boolean numeric = definition.startsWith("#");
      String lead = "Global define #" + (i + 1) + ": ";
      if (numeric) {
        lead += definition + " (parsed as: [[";
        int equal = definition.indexOf('=');
        definition = definition.substring(0, equal) + ":" + definition.substring(equal + 1);
      }
      String tail = numeric ? "]])\n" : "\n";
      listing.append(lead).append(definition).append(tail);
      starts[i] = size + EscapedBytes.encode(lead).length;
      ends[i] = starts[i] + EscapedBytes.encode(definition).length;
      size = ends[i] + tail.length();
    }

    Source source = Source.ofArguments("Global defines", listing.toString());
    Definitions result = new Definitions();
    List<Fault> faults = new ArrayList<>();
    for (int i = 0; i < starts.length; i++) {
      try {
        if (definitions.get(i).startsWith("#")) {
          result.defineNumber(source, starts[i] + 1, ends[i], symbols);
        } else {
          result.defineString(source, starts[i], ends[i], symbols);
        }
      } catch (CheckSyntaxException e) {
        faults.addAll(e.faults());
      }
    }
    if (!faults.isEmpty()) {
      throw new CheckSyntaxException(faults);
    }
    return result;
  }

  private void defineNumber(Source source, int start, int end, Symbols symbols)
      throws CheckSyntaxException {
    NumericBlock block = NumericBlock.parse(source, start, end, 0, symbols);
    Variable variable = block.defined();
    Expression expression = block.expression();
    if (variable == null || expression == null) {
      throw CheckSyntaxException.spacedAt(source, end, "missing operand in expression");
    }
    numbers = numbers(symbols.all().size());
    List<Expression> failed = new ArrayList<>();
    numbers[variable.index()] = expression.evaluate(numbers, failed);
    if (!failed.isEmpty()) {
      List<Fault> faults = new ArrayList<>();
      for (Expression cause : failed) {
        faults.add(
            Fault.unplaced(
                cause instanceof Expression.Use use
                    ? "undefined variable: " + use.variable().name()
                    : "overflow error"));
      }
      throw new CheckSyntaxException(faults);
    }
  }

  private void defineString(Source source, int start, int end, Symbols symbols)
      throws CheckSyntaxException {
    int equal = Ascii.find(source.bytes(), start, end, '=');
    String name = source.text(start, equal);
    if (Symbols.endOfName(source, start, equal) != equal || name.charAt(0) == '@') {
      throw CheckSyntaxException.spacedAt(
          source, start, "invalid name in string variable definition '" + name + "'");
    }
    Variable variable = symbols.defineString(source, start, equal);
    if (variable == null) {
      throw CheckSyntaxException.spacedAt(
          source, start, "numeric variable with name '" + name + "' already exists");
    }
    strings = strings(symbols.all().size());
    // As in LLVM, a string keeps its first value, while a number takes its last.
    if (strings[variable.index()] == null) {
      strings[variable.index()] = Arrays.copyOfRange(source.bytes(), equal + 1, end);
    }
  }
}
