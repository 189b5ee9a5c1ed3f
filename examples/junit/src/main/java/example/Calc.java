package example;

import java.text.ParseException;
import java.util.ArrayList;
import java.util.List;

/** The compiler under test: sums and products of digits and letters, for a stack machine. */
public final class Calc {
  private final String source;
  private final List<String> code = new ArrayList<>();
  private int next;

  private Calc(String source) {
    this.source = source;
  }

  public static List<String> compile(String expression) throws ParseException {
    Calc calc = new Calc(expression.replaceAll("\\s", ""));
    calc.sum();
    if (calc.next < calc.source.length()) {
      throw new ParseException("expected an operator", calc.next);
    }
    return calc.code;
  }

  private void sum() throws ParseException {
    product();
    while (skip('+')) {
      product();
      code.add("add");
    }
  }

  private void product() throws ParseException {
    operand();
    while (skip('*')) {
      operand();
      code.add("mul");
    }
  }

  private void operand() throws ParseException {
    if (skip('(')) {
      sum();
      if (!skip(')')) {
        throw new ParseException("expected ')'", next);
      }
    } else if (next < source.length() && Character.isLetterOrDigit(source.charAt(next))) {
      char operand = source.charAt(next++);
      code.add((Character.isDigit(operand) ? "push " : "load ") + operand);
    } else {
      throw new ParseException("expected an operand", next);
    }
  }

  private boolean skip(char symbol) {
    boolean found = next < source.length() && source.charAt(next) == symbol;
    next += found ? 1 : 0;
    return found;
  }
}
