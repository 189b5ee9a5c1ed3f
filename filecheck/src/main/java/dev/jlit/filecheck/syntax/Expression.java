package dev.jlit.filecheck.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A numeric expression. */
public sealed interface Expression {
  /**
   * Its value, or null if it has none.
   *
   * @param values by variable index; null where a variable is undefined
   * @param failed receives each undefined {@link Use} and each {@link Operation} without a result
   */
  @Nullable Number evaluate(@Nullable Number[] values, List<Expression> failed);

  /** A literal, or {@code @LINE}. */
  record Constant(Number value) implements Expression {
    @Override
    public Number evaluate(@Nullable Number[] values, List<Expression> failed) {
      return value;
    }
  }

  /** A variable, whose name is at an offset of the directive's source. */
  record Use(Variable variable, int offset) implements Expression {
    @Override
    public @Nullable Number evaluate(@Nullable Number[] values, List<Expression> failed) {
      Number value = values[variable.index()];
      if (value == null) {
        failed.add(this);
      }
      return value;
    }
  }

  /** An operator or a function call. */
  record Operation(Operator operator, Expression left, Expression right) implements Expression {
    @Override
    public @Nullable Number evaluate(@Nullable Number[] values, List<Expression> failed) {
      Number first = left.evaluate(values, failed);
      Number second = right.evaluate(values, failed);
      if (first == null || second == null) {
        return null;
      }
      Number result = operator.apply(first, second);
      if (result == null) {
        failed.add(this);
      }
      return result;
    }
  }
}
