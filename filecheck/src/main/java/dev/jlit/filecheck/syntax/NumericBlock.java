package dev.jlit.filecheck.syntax;

import dev.jlit.filecheck.text.Ascii;
import dev.jlit.filecheck.text.Source;
import org.jspecify.annotations.Nullable;

/**
 * The inside of {@code [[#%fmt,NAME: == expression]]}, where every piece is optional.
 *
 * @param defined the variable that takes the matched number
 * @param expression the value to match, or null for any number
 */
record NumericBlock(
    NumberFormat format, @Nullable Variable defined, @Nullable Expression expression) {

  /** Stands for the conversion in a format such as {@code %.4}, which has none. */
  private static final char INFERRED = '?';

  /** Parses the range between {@code [[#} and {@code ]]}. The line is 0 on the command line. */
  static NumericBlock parse(Source source, int start, int end, int line, Symbols symbols)
      throws CheckSyntaxException {
    byte[] text = source.bytes();
    int comma = Ascii.find(text, start, end, ',');
    boolean hasFormat = comma < Ascii.find(text, start, end, '(');
    NumberFormat format =
        hasFormat ? parseFormat(source, start, comma) : new NumberFormat(INFERRED, 0, false);
    int body = hasFormat ? comma + 1 : start;
    int colon = Ascii.find(text, body, end, ':');

    ExpressionParser.Typed value =
        parseConstraint(source, colon < end ? colon + 1 : body, end, line, symbols);
    if (format.conversion() == INFERRED) {
      if (value != null && !value.conflicts().isEmpty()) {
        throw new CheckSyntaxException(value.conflicts());
      }
      NumberFormat implied = value == null ? null : value.format();
      format = implied != null ? implied : new NumberFormat('u', format.precision(), false);
    }
    Variable defined = colon < end ? define(source, body, colon, format, line, symbols) : null;
    return new NumericBlock(format, defined, value == null ? null : value.expression());
  }

  private static NumberFormat parseFormat(Source source, int start, int comma)
      throws CheckSyntaxException {
    byte[] text = source.bytes();
    int at = Ascii.skipBlanks(text, start, comma);
    int end = Ascii.trimBlanks(text, at, comma);
    String malformed = "invalid matching format specification in expression";
    if (text[at] != '%') {
      throw CheckSyntaxException.spacedAt(source, at, malformed);
    }
    int flag = ++at;
    boolean prefixed = text[flag] == '#';
    at += prefixed ? 1 : 0;
    int precision = 0;
    if (text[at] == '.') {
      int digits = ++at;
      while (Ascii.isDigit(text[at])) {
        at++;
      }
      precision = parsePrecision(source, digits, at);
    }
    if (at < end && "udxX".indexOf(text[at]) < 0) {
      throw CheckSyntaxException.spacedAt(source, at, "invalid format specifier in expression");
    }
    char conversion = at < end ? (char) text[at++] : INFERRED;
    if (prefixed && conversion != 'x' && conversion != 'X') {
      throw CheckSyntaxException.spacedAt(
          source, flag, "alternate form only supported for hex values");
    }
    if (at < end) {
      throw CheckSyntaxException.spacedAt(source, Ascii.skipBlanks(text, at, end), malformed);
    }
    return new NumberFormat(conversion, precision, prefixed);
  }

  private static int parsePrecision(Source source, int start, int end) throws CheckSyntaxException {
    int value = 0;
    for (int at = start; at < end && value <= NumberFormat.MAX_DIGITS; at++) {
      value = 10 * value + source.bytes()[at] - '0';
    }
    if (start == end || value > NumberFormat.MAX_DIGITS) {
      throw CheckSyntaxException.spacedAt(source, end, "invalid precision in format specifier");
    }
    return value;
  }

  private static ExpressionParser.@Nullable Typed parseConstraint(
      Source source, int start, int end, int line, Symbols symbols) throws CheckSyntaxException {
    byte[] text = source.bytes();
    int at = Ascii.skipBlanks(text, start, end);
    boolean constrained = at + 1 < end && text[at] == '=' && text[at + 1] == '=';
    at = Ascii.skipBlanks(text, constrained ? at + 2 : at, end);
    if (at < end) {
      int last = Ascii.trimBlanks(text, at, end);
      return new ExpressionParser(source, at, last, line, symbols).parse(constrained);
    }
    if (constrained) {
      throw CheckSyntaxException.spacedAt(
          source, at, "empty numeric expression should not have a constraint");
    }
    return null;
  }

  private static Variable define(
      Source source, int from, int end, NumberFormat format, int line, Symbols symbols)
      throws CheckSyntaxException {
    int start = Ascii.skipBlanks(source.bytes(), from, end);
    int nameEnd = Symbols.endOfName(source, start, end);
    String name = source.text(start, nameEnd);
    if (name.charAt(0) == '@') {
      throw CheckSyntaxException.spacedAt(
          source, start, "definition of pseudo numeric variable unsupported");
    }
    if (symbols.isDefinedString(source, start, nameEnd)) {
      throw CheckSyntaxException.spacedAt(
          source, start, "string variable with name '" + name + "' already exists");
    }
    int rest = Ascii.skipBlanks(source.bytes(), nameEnd, end);
    if (rest < end) {
      throw CheckSyntaxException.spacedAt(
          source, rest, "unexpected characters after numeric variable name");
    }
    Symbols.Numeric numeric = symbols.numeric(name, format, line);
    if (!numeric.format().sameAs(format)) {
      throw CheckSyntaxException.spacedAt(
          source, end, "format different from previous variable definition");
    }
    return numeric.variable();
  }
}
