package dev.jlit.filecheck.syntax;

import dev.jlit.filecheck.text.Ascii;
import dev.jlit.filecheck.text.Source;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses one numeric expression by recursive descent, and infers its format. */
final class ExpressionParser {
  /** Bounds the recursion, both here and when the expression is evaluated. */
  static final int MAX_OPERANDS = 500;

  /**
   * An expression with the format that its variables imply.
   *
   * @param conflicts its innermost operations whose operands have different formats
   * @param start where the text that names it in such a conflict starts
   */
  record Typed(
      Expression expression,
      @Nullable NumberFormat format,
      List<Fault> conflicts,
      int start,
      int end) {}

  private final Source source;
  private final byte[] text;
  private final Symbols symbols;
  private final int line;
  private final int end;
  private int at;
  private int operands;

  /** The line is 0 for an expression from the command line. */
  ExpressionParser(Source source, int start, int end, int line, Symbols symbols) {
    this.source = source;
    this.text = source.bytes();
    this.symbols = symbols;
    this.line = line;
    this.at = start;
    this.end = end;
  }

  /** Parses the whole range; a bad first operand may also be a bad constraint if none came. */
  Typed parse(boolean afterConstraint) throws CheckSyntaxException {
    int start = at;
    Typed result = operand(afterConstraint ? "operand" : "matching constraint or operand");
    while (skipBlanks()) {
      result = operation(result, start);
    }
    return result;
  }

  /** Parses the older form: {@code @LINE}, with at most one decimal offset. */
  Expression parseLineOffset() throws CheckSyntaxException {
    int start = at;
    at = Symbols.endOfName(source, at, end);
    if (next('(')) {
      throw error(start, "unexpected function call");
    }
    Expression result = variable(start).expression();
    if (at < end) {
      Operator operator = operator();
      if (next('(')) {
        throw error(at, "parenthesized expression not permitted here");
      }
      result = new Expression.Operation(operator, result, literal(true, "operand").expression());
    }
    if (at < end) {
      throw error(at, "unexpected characters at end of expression '" + source.text(at, end) + "'");
    }
    return result;
  }

  private Typed operation(Typed left, int start) throws CheckSyntaxException {
    Operator operator = operator();
    Typed right = operand("operand");
    return combine(operator, left, right, start, at);
  }

  private Operator operator() throws CheckSyntaxException {
    if (!next('+') && !next('-')) {
      throw error(at, "unsupported operation '" + source.text(at, at + 1) + "'");
    }
    Operator operator = text[at++] == '+' ? Operator.ADD : Operator.SUB;
    requireOperand();
    return operator;
  }

  private Typed operand(String expected) throws CheckSyntaxException {
    if (++operands > MAX_OPERANDS) {
      throw CheckSyntaxException.limit(
          source, at, "expression has more than " + MAX_OPERANDS + " operands");
    }
    if (accept('(')) {
      return parenthesized();
    }
    if (!Symbols.startsName(text, at, end)) {
      return literal(false, expected);
    }
    int start = at;
    at = Symbols.endOfName(source, at, end);
    int following = Ascii.skipBlanks(text, at, end);
    return following < end && text[following] == '(' ? call(start, following) : variable(start);
  }

  private Typed parenthesized() throws CheckSyntaxException {
    requireOperand();
    Typed result = operand("operand");
    while (skipBlanks() && !next(')')) {
      result = operation(result, at);
    }
    if (!accept(')')) {
      throw error(at, "missing ')' at end of nested expression");
    }
    return result;
  }

  private Typed call(int start, int parenthesis) throws CheckSyntaxException {
    String name = source.text(start, at);
    Operator function = Operator.named(name);
    if (function == null) {
      throw error(start, "call to undefined function '" + name + "'");
    }
    at = parenthesis + 1;
    List<Typed> arguments = new ArrayList<>();
    boolean more = skipBlanks() && !next(')');
    while (more) {
      arguments.add(argument());
      more = accept(',') && skipBlanks();
    }
    if (!accept(')')) {
      throw error(at, "missing ')' at end of call expression");
    }
    if (arguments.size() != 2) {
      throw error(
          start, "function '" + name + "' takes 2 arguments but " + arguments.size() + " given");
    }
    // LLVM's messages name a call by the text after it.
    return combine(function, arguments.get(0), arguments.get(1), at, end);
  }

  private Typed argument() throws CheckSyntaxException {
    if (next(',') || next(')')) {
      throw error(at, "missing argument");
    }
    int start = at;
    Typed result = operand("operand");
    while (skipBlanks() && !next(',') && !next(')')) {
      result = operation(result, start);
    }
    return result;
  }

  private Typed variable(int start) throws CheckSyntaxException {
    String name = source.text(start, at);
    if (text[start] == '@' && !name.equals("@LINE")) {
      throw error(start, "invalid pseudo numeric variable '" + name + "'");
    }
    if (text[start] == '@' && line > 0) {
      return leaf(new Expression.Constant((long) line), NumberFormat.UNSIGNED, start);
    }
    Symbols.Numeric numeric = symbols.numeric(name, NumberFormat.UNSIGNED, 0);
    if (line > 0 && numeric.definingLine() == line) {
      throw error(
          start, "numeric variable '" + name + "' defined earlier in the same CHECK directive");
    }
    return leaf(new Expression.Use(numeric.variable(), start), numeric.format(), start);
  }

  private Typed literal(boolean decimalOnly, String expected) throws CheckSyntaxException {
    int start = at;
    String sign = accept('-') ? "-" : "";
    int afterSign = at;
    int radix = decimalOnly ? 10 : radix();
    int digits = at;
    while (at < end && Character.digit(text[at], radix) >= 0) {
      at++;
    }
    // As in LLVM, a radix prefix without digits is zero unless it ends the expression.
    if (at == afterSign || digits == end) {
      throw error(start, "invalid " + expected + " format");
    }
    if (at - digits > NumberFormat.MAX_DIGITS) {
      throw CheckSyntaxException.limit(
          source, start, "number has more than " + NumberFormat.MAX_DIGITS + " digits");
    }
    Number value = NumberFormat.parse(at == digits ? "0" : sign + source.text(digits, at), radix);
    return leaf(new Expression.Constant(value), null, start);
  }

  /** Consumes a radix prefix, if there is one. */
  private int radix() {
    if (!next('0') || at + 1 == end) {
      return 10;
    }
    byte mark = text[at + 1];
    if (Ascii.isDigit(mark)) {
      at++;
      return 8;
    }
    int radix =
        switch (mark) {
          case 'x', 'X' -> 16;
          case 'b', 'B' -> 2;
          case 'o' -> 8;
          default -> 10;
        };
    at += radix == 10 ? 0 : 2;
    return radix;
  }

  private Typed leaf(Expression expression, @Nullable NumberFormat format, int start) {
    return new Typed(expression, format, List.of(), start, at);
  }

  private Typed combine(Operator operator, Typed left, Typed right, int start, int stop) {
    NumberFormat first = left.format();
    NumberFormat second = right.format();
    List<Fault> conflicts = new ArrayList<>(left.conflicts());
    conflicts.addAll(right.conflicts());
    if (conflicts.isEmpty() && first != null && second != null && !first.sameAs(second)) {
      String message =
          "implicit format conflict between "
              + describe(left, first)
              + " and "
              + describe(right, second)
              + ", need an explicit format specifier";
      conflicts.add(new Fault(message, source, start, true));
    }
    Expression operation =
        new Expression.Operation(operator, left.expression(), right.expression());
    return new Typed(operation, first != null ? first : second, conflicts, start, stop);
  }

  private String describe(Typed operand, NumberFormat format) {
    return "'" + source.text(operand.start(), operand.end()) + "' (%" + format.conversion() + ")";
  }

  private void requireOperand() throws CheckSyntaxException {
    if (!skipBlanks()) {
      throw error(at, "missing operand in expression");
    }
  }

  /** Returns whether anything is left. */
  private boolean skipBlanks() {
    at = Ascii.skipBlanks(text, at, end);
    return at < end;
  }

  private boolean next(char wanted) {
    return at < end && text[at] == wanted;
  }

  private boolean accept(char wanted) {
    boolean found = next(wanted);
    at += found ? 1 : 0;
    return found;
  }

  private CheckSyntaxException error(int offset, String message) {
    return CheckSyntaxException.spacedAt(source, offset, message);
  }
}
