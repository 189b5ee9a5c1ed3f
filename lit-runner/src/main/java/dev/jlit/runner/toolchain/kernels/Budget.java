package dev.jlit.runner.toolchain.kernels;

import dev.jlit.runner.result.Kernel;
import dev.jlit.runner.result.Kernel.Figure;
import dev.jlit.runner.support.JlitException;
import java.util.Map;
import java.util.Optional;

/**
 * A limit on one figure of every chosen kernel.
 *
 * @param option the option that set it, such as {@code --max-stack}
 * @param percent whether the limit is a share of the architecture's most waves
 */
public record Budget(String option, Figure figure, int limit, boolean percent) {
  static final Map<String, Figure> OPTIONS =
      Map.of(
          "--max-stack", Figure.STACK,
          "--max-registers", Figure.REGISTERS,
          "--max-shared", Figure.SHARED,
          "--min-occupancy", Figure.OCCUPANCY);

  public static Budget parse(String option, String value) {
    Figure figure = OPTIONS.getOrDefault(option, Figure.STACK);
    boolean occupancy = figure == Figure.OCCUPANCY;
    if (!value.matches(occupancy ? "\\d{1,9}|(?:100|\\d\\d?)%" : "\\d{1,9}")) {
      throw new JlitException(
          "%s takes a whole number%s, not '%s'"
              .formatted(option, occupancy ? " of waves, or a share such as 50%" : "", value));
    }
    return new Budget(
        option, figure, Integer.parseInt(value.replace("%", "")), value.endsWith("%"));
  }

  /** How the kernel breaks it, if it does. */
  Optional<String> breach(Kernel kernel) {
    Integer value = figure.of(kernel);
    Kernel.Occupancy occupancy = kernel.occupancy();
    if (value == null) {
      return Optional.empty();
    }
    String found = figure.label() + " is " + figure.text(kernel);
    if (figure != Figure.OCCUPANCY || occupancy == null) {
      return value > limit ? Optional.of(found + ", over " + text()) : Optional.empty();
    }
    String hint =
        !percent && limit > occupancy.maximum() ? "; for a share, write " + limit + "%" : "";
    return (percent ? occupancy.percent() : value) < limit
        ? Optional.of(found + " (" + (int) occupancy.percent() + "%), under " + text() + hint)
        : Optional.empty();
  }

  /** Why a kernel that does not break it cannot be said to keep it either. */
  Optional<String> doubt(Kernel kernel) {
    String why;
    if (kernel.unlinked()) {
      why = "it is relocatable code, whose figures are final only after the device link";
    } else if (figure.of(kernel) == null) {
      why = "its " + figure.label() + " is not known";
    } else if (figure.isLowerBound(kernel)) {
      why = "its stack is " + figure.text(kernel) + ", and may grow by calls or by alloca";
    } else {
      return Optional.empty();
    }
    return Optional.of("cannot check " + text() + ": " + why);
  }

  private String text() {
    return option + " " + limit + (percent ? "%" : "");
  }
}
