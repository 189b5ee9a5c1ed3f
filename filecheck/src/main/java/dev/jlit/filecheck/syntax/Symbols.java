package dev.jlit.filecheck.syntax;

import dev.jlit.filecheck.text.Ascii;
import dev.jlit.filecheck.text.Source;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The variables met so far while parsing. A name is either a string's or a number's. */
final class Symbols {
  /**
   * A numeric variable. Its first mention fixes its format.
   *
   * @param definingLine the line of that mention if it is a definition in the check file, else 0
   */
  record Numeric(Variable variable, NumberFormat format, int definingLine) {}

  private final List<Variable> variables = new ArrayList<>();
  private final NameTable strings = new NameTable();
  private final Map<String, Numeric> numerics = new HashMap<>();
  private final BitSet definedStrings = new BitSet();

  /** The end of the variable name, with its {@code $} or {@code @}, at the start of a range. */
  static int endOfName(Source source, int start, int end) throws CheckSyntaxException {
    byte[] text = source.bytes();
    if (start == end) {
      throw CheckSyntaxException.spacedAt(source, start, "empty variable name");
    }
    int at = text[start] == '$' || text[start] == '@' ? start + 1 : start;
    if (at == end) {
      String sort = text[start] == '$' ? "global" : "pseudo";
      throw CheckSyntaxException.spacedAt(source, at, "empty " + sort + " variable name");
    }
    if (!startsName(text, start, end)) {
      throw CheckSyntaxException.spacedAt(source, start, "invalid variable name");
    }
    while (at < end && Ascii.isNamePart(text[at])) {
      at++;
    }
    return at;
  }

  static boolean startsName(byte[] text, int start, int end) {
    int at = start < end && (text[start] == '$' || text[start] == '@') ? start + 1 : start;
    return at < end && Ascii.isNamePart(text[at]) && !Ascii.isDigit(text[at]);
  }

  List<Variable> all() {
    return variables;
  }

  Variable useString(Source source, int start, int end) {
    Variable variable = strings.get(source.bytes(), start, end);
    if (variable == null) {
      variable = create(source.text(start, end));
      strings.put(source.bytes(), start, end, variable);
    }
    return variable;
  }

  /** The string variable that a definition names, or null if a numeric one has that name. */
  @Nullable Variable defineString(Source source, int start, int end) {
    Variable variable = useString(source, start, end);
    if (!numerics.isEmpty() && numerics.containsKey(variable.name())) {
      return null;
    }
    definedStrings.set(variable.index());
    return variable;
  }

  boolean isDefinedString(Source source, int start, int end) {
    Variable variable = strings.get(source.bytes(), start, end);
    return variable != null && definedStrings.get(variable.index());
  }

  /** The numeric variable of a name; the other arguments count only if it is new. */
  Numeric numeric(String name, NumberFormat format, int definingLine) {
    Numeric numeric = numerics.get(name);
    if (numeric == null) {
      numeric = new Numeric(create(name), format, definingLine);
      numerics.put(name, numeric);
    }
    return numeric;
  }

  private Variable create(String name) {
    Variable variable = new Variable(name, variables.size());
    variables.add(variable);
    return variable;
  }
}
