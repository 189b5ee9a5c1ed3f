package dev.jlit.filecheck.match;

import dev.jlit.filecheck.syntax.Part;
import dev.jlit.filecheck.text.Range;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Hears of each failure that a {@link Surveyor} meets, and says how the checks go on after it. */
public interface Recovery {
  /** How far the failures before it leave a directive's place and variables known. */
  enum Footing {
    /** As well as in a run without failures. */
    FIRM,
    /** The previous match is known, but it or a variable may be the wrong one. */
    DOUBTFUL,
    /** The previous directive matched nowhere, so this one is tied to no line. */
    ADRIFT
  }

  /**
   * What stands in for a failed directive's match.
   *
   * @param match the text that it was meant to match, or null to go on as if it were not there
   * @param captures the text for those of its captures that have one
   * @param keepsPlace whether the next directive is still tied to a line
   */
  record StandIn(@Nullable Range match, Map<Part, Range> captures, boolean keepsPlace) {
    /** Nothing tells where the directive belongs. */
    public static final StandIn NONE = new StandIn(null, Map.of(), false);

    /** Its line is gone from the input, and the next directive's line has moved up. */
    public static final StandIn GONE = new StandIn(null, Map.of(), true);

    /** A match that gives no variable a value. */
    public static StandIn at(Range match) {
      return new StandIn(match, Map.of(), true);
    }
  }

  /** Returns null to end the survey. */
  @Nullable StandIn after(Finding failure, Footing footing);
}
