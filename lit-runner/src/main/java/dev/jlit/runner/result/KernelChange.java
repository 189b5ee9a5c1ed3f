package dev.jlit.runner.result;

import dev.jlit.runner.result.Kernel.Figure;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How one kernel differs between two builds.
 *
 * @param label its name, shortened to the parts that tell it from the other kernels
 * @param before null if it is new
 * @param after null if it is gone
 * @param figures those that both sides know and that differ, the most telling first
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

  public KernelChange {
    figures = List.copyOf(figures);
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
}
