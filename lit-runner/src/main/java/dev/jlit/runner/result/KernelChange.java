package dev.jlit.runner.result;

import static dev.jlit.runner.util.Fields.required;

import dev.jlit.runner.result.Kernel.Figure;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How one kernel differs between two builds.
 *
 * @param label its name, shortened to the parts that tell it from the other kernels
 * @param before null if it is new
 * @param after null if it is gone
 * @param figures those that differ, the most telling first. Only a {@link #DECISIVE} one may be
 *     unknown on one side
 * @param listing its machine code, if that changed and both sides have the text
 */
public record KernelChange(
    Kind kind,
    String label,
    @Nullable Kernel before,
    @Nullable Kernel after,
    List<FigureChange> figures,
    Code code,
    @Nullable Listing listing) {

  /** The figures without which nobody can say that a kernel is no worse. */
  public static final List<Figure> DECISIVE = List.of(Figure.STACK, Figure.OCCUPANCY);

  /** The order of a report. */
  public static final Comparator<KernelChange> WORST_FIRST =
      Comparator.comparing(KernelChange::kind)
          .thenComparingDouble(change -> -Math.abs(harm(change, Figure.STACK)))
          .thenComparingDouble(change -> -Math.abs(harm(change, Figure.OCCUPANCY)))
          .thenComparingDouble(change -> -Math.abs(spillHarm(change)))
          .thenComparingDouble(change -> -Math.abs(growth(change, Figure.REGISTERS)))
          .thenComparingDouble(change -> -Math.abs(growth(change, Figure.CODE_SIZE)));

  public KernelChange {
    required(kind, "kind");
    required(after == null ? before : after, "after");
    figures = List.copyOf(required(figures, "figures"));
  }

  /** From the worst to the most harmless. */
  public enum Kind {
    /** It has more stack or spills, or a lower occupancy. */
    WORSE,
    GONE,
    BETTER,
    /** Only its other figures or its machine code differ. */
    CHANGED,
    NEW,
    /** Only its PTX differs, so it needs no review. */
    SAME_CODE;

    public boolean fails() {
      return this == WORSE || this == GONE;
    }
  }

  /** What became of the machine code. */
  public enum Code {
    NOT_COMPARED,
    SAME,
    CHANGED
  }

  /** The two values are as {@link Figure#text} gives them. */
  public record FigureChange(Figure figure, String before, String after) {
    /** Such as {@code stack 68 -> 116}. */
    public String text() {
      return figure.label() + " " + before + " -> " + after;
    }
  }

  /**
   * The machine code of both sides, without addresses and encodings, from just before the first
   * line that differs. Each side has at most {@link #MAX_LINES}.
   *
   * @param skipped how many equal lines come before these
   * @param beforeTotal how many lines the old code has in all
   */
  public record Listing(
      int skipped, List<String> before, List<String> after, int beforeTotal, int afterTotal) {
    public static final int MAX_LINES = 400;

    public Listing {
      before = List.copyOf(before);
      after = List.copyOf(after);
    }
  }

  /** The kernel as it is now, or else as it was. */
  public Kernel kernel() {
    return after != null ? after : Objects.requireNonNull(before);
  }

  public KernelChange withListing(@Nullable Listing both) {
    return new KernelChange(kind, label, before, after, figures, code, both);
  }

  private static double growth(KernelChange change, Figure figure) {
    Integer was = change.before() == null ? null : figure.of(change.before());
    Integer is = change.after() == null ? null : figure.of(change.after());
    return was == null || is == null ? 0 : is - was;
  }

  /** How far the figure moved in the direction of the change's kind. Occupancy is a share. */
  private static double harm(KernelChange change, Figure figure) {
    double harm = figure.harm() * growth(change, figure);
    Kernel.Occupancy occupancy = change.kernel().occupancy();
    harm /= figure == Figure.OCCUPANCY && occupancy != null ? occupancy.maximum() : 1;
    return change.kind() == Kind.WORSE ? Math.max(0, harm) : harm;
  }

  private static double spillHarm(KernelChange change) {
    return harm(change, Figure.SPILL_STORES)
        + harm(change, Figure.SPILL_LOADS)
        + harm(change, Figure.VECTOR_SPILLS)
        + harm(change, Figure.SCALAR_SPILLS);
  }
}
