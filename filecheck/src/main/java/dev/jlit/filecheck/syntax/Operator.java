package dev.jlit.filecheck.syntax;

import java.math.BigInteger;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The operators and functions of numeric expressions, on numbers of any size. */
public enum Operator {
  ADD,
  SUB,
  MUL,
  DIV,
  MAX,
  MIN;

  /** Enough for {@link NumberFormat#MAX_DIGITS} hexadecimal digits. */
  private static final int MAX_BITS = 4 * NumberFormat.MAX_DIGITS;

  static @Nullable Operator named(String function) {
    for (Operator operator : values()) {
      if (operator.name().toLowerCase(Locale.ROOT).equals(function)) {
        return operator;
      }
    }
    return null;
  }

  /** The result, or null after a division by zero or if it has too many digits. */
  public @Nullable Number apply(Number left, Number right) {
    if (this == DIV && right instanceof Long && right.longValue() == 0) {
      return null;
    }
    if (isSmall(left) && isSmall(right)) {
      return applyToSmall(left.longValue(), right.longValue());
    }
    BigInteger result = applyToLarge(widen(left), widen(right));
    return result.bitLength() > MAX_BITS ? null : narrow(result);
  }

  private long applyToSmall(long left, long right) {
    return switch (this) {
      case ADD -> left + right;
      case SUB -> left - right;
      case MUL -> left * right;
      case DIV -> left / right;
      case MAX -> Math.max(left, right);
      case MIN -> Math.min(left, right);
    };
  }

  private BigInteger applyToLarge(BigInteger left, BigInteger right) {
    return switch (this) {
      case ADD -> left.add(right);
      case SUB -> left.subtract(right);
      case MUL -> left.multiply(right);
      case DIV -> left.divide(right);
      case MAX -> left.max(right);
      case MIN -> left.min(right);
    };
  }

  /** No operation on two such numbers overflows a long. */
  private static boolean isSmall(Number value) {
    return value instanceof Long && value.longValue() == value.intValue();
  }

  private static BigInteger widen(Number value) {
    return value instanceof Long ? BigInteger.valueOf(value.longValue()) : (BigInteger) value;
  }

  static Number narrow(BigInteger value) {
    return value.bitLength() < Long.SIZE ? (Number) value.longValue() : value;
  }
}
