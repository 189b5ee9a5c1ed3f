package dev.jlit.filecheck.syntax;

import java.math.BigInteger;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How a number is written, as in {@code %#.8x}. A number is a {@link Long} if it fits one, and
 * otherwise a {@link BigInteger}.
 *
 * @param conversion one of {@code u}, {@code d}, {@code x} and {@code X}
 * @param precision the least number of digits
 * @param prefixed whether {@code 0x} comes first
 */
public record NumberFormat(char conversion, int precision, boolean prefixed) {
  /** The most digits that a number may have. Converting them takes quadratic time. */
  public static final int MAX_DIGITS = 10_000;

  static final NumberFormat UNSIGNED = new NumberFormat('u', 0, false);

  /** Digits that fit a long in any radix up to 16. */
  private static final int SAFE_DIGITS = 15;

  /** The regex for any number in this format. */
  public String regex() {
    String letters = conversion == 'x' ? "a-f" : conversion == 'X' ? "A-F" : "";
    String digit = "[0-9" + letters + "]";
    String lead = prefixed ? "0x" : conversion == 'd' ? "-?" : "";
    return precision == 0
        ? lead + digit + "+"
        : lead + "([1-9" + letters + "]" + digit + "*)?" + digit + "{" + precision + "}";
  }

  /** A number in this format, or null if it is negative and the format has no sign. */
  public @Nullable String write(Number value) {
    String text =
        value instanceof Long
            ? Long.toString(value.longValue(), radix())
            : ((BigInteger) value).toString(radix());
    boolean negative = text.charAt(0) == '-';
    if (negative && conversion != 'd') {
      return null;
    }
    String digits = negative ? text.substring(1) : text;
    return (negative ? "-" : prefixed ? "0x" : "")
        + "0".repeat(Math.max(0, precision - digits.length()))
        + (conversion == 'X' ? digits.toUpperCase(Locale.ROOT) : digits);
  }

  /** The value of a text that {@link #regex} matches. */
  public Number read(String text) {
    return parse(prefixed ? text.substring(2) : text, radix());
  }

  static Number parse(String digits, int radix) {
    if (digits.length() <= SAFE_DIGITS) {
      return Long.parseLong(digits, radix);
    }
    return Operator.narrow(new BigInteger(digits, radix));
  }

  /** Like {@code equals}, whose generated code takes tens of milliseconds to link. */
  boolean sameAs(NumberFormat other) {
    return conversion == other.conversion
        && precision == other.precision
        && prefixed == other.prefixed;
  }

  private int radix() {
    return conversion == 'x' || conversion == 'X' ? 16 : 10;
  }
}
