package dev.jlit.filecheck.diagnose;

import dev.jlit.filecheck.diagnose.ClosestInput.Counterpart;
import dev.jlit.filecheck.diagnose.Evidence.Conclusion;
import dev.jlit.filecheck.explain.Change;
import dev.jlit.filecheck.explain.Change.Sort;
import dev.jlit.filecheck.explain.Explanation.Cause;
import dev.jlit.filecheck.match.Recovery.StandIn;
import dev.jlit.filecheck.syntax.Directive;
import dev.jlit.filecheck.syntax.Kind;
import dev.jlit.filecheck.text.Range;
import dev.jlit.filecheck.text.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a failed NEXT's line has changed, is gone, or has been pushed down by a new one.
 * Two patterns must agree on it: the directive's own, and that of the NEXT after it.
 */
final class LineDrift {
  private static final int MAX_CELLS = 50_000;
  private static final int UNKNOWN = Integer.MAX_VALUE;

  private final Evidence evidence;
  private final Scene scene;
  private final Source input;
  private final Range line;

  LineDrift(Evidence evidence) {
    this.evidence = evidence;
    this.scene = evidence.scene;
    this.input = evidence.input;
    this.line = scene.allowed();
  }

  @Nullable Conclusion find() {
    Directive next = scene.followingLine();
    if (scene.kind() != Kind.NEXT || next == null) {
      return null;
    }
    Range second = after(line);
    int ownHere = cost(evidence.directive, line);
    int nextHere = cost(next, line);
    int nextBelow = cost(next, second);
    if (ownHere == UNKNOWN) {
      return null;
    } else if (isClearlyLess(cost(evidence.directive, second), ownHere)
        && cost(next, after(second)) < nextBelow) {
      return pushedDown(second);
    }
    return isClearlyLess(nextHere, ownHere) && nextHere < nextBelow ? gone(nextHere == 0) : null;
  }

  private static boolean isClearlyLess(long cost, long other) {
    return 3 * cost < 2 * other;
  }

  private Conclusion gone(boolean exact) {
    evidence.closest = null;
    evidence.standIn = StandIn.GONE;
    evidence.changes.add(new Change(Sort.ABSENT, evidence.pattern(), ""));
    evidence.quote(Range.at(line.start()));
    String relation = exact ? " is for the next check" : " is closer to the next check";
    return new Conclusion(
        Cause.ABSENT, "no match; its line is absent, and " + evidence.lineOf(line) + relation);
  }

  private @Nullable Conclusion pushedDown(Range second) {
    Counterpart below = new ClosestInput(scene).on(second);
    if (below == null || below.alignment().isExact()) {
      return null;
    }
    evidence.closest = below;
    evidence.changes.add(new Change(Sort.EXTRA, "", Quotes.line(input, line.start())));
    evidence.changes.addAll(ChangeFinder.of(below.alignment(), input));
    evidence.quote(Range.at(line.start()));
    return new Conclusion(
        Cause.WRONG_LINE,
        "no match; "
            + evidence.lineOf(line)
            + " is extra, and the closest is on the line after it");
  }

  private Range after(Range previous) {
    int end = evidence.finding.searched().end();
    int start = Math.min(end, previous.end() + 1);
    return new Range(start, Math.min(end, input.endOfLine(start)));
  }

  /** Variables match anything, since those of the next directive have no values yet. */
  private int cost(Directive directive, Range text) {
    if (directive.kind() == Kind.EMPTY) {
      return text.isEmpty() ? 0 : UNKNOWN;
    }
    List<Atom> atoms = new FixedPattern(directive, List.of(), scene.ignoreCase()).atoms();
    if ((long) atoms.size() * (text.end() - text.start()) > MAX_CELLS) {
      return UNKNOWN;
    }
    return new Aligner(atoms, input, text, scene.ignoreCase()).align(false).cost();
  }
}
