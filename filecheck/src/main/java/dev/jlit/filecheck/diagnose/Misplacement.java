package dev.jlit.filecheck.diagnose;

import dev.jlit.filecheck.diagnose.Evidence.Conclusion;
import dev.jlit.filecheck.explain.Change;
import dev.jlit.filecheck.explain.Change.Sort;
import dev.jlit.filecheck.explain.Explanation.Cause;
import dev.jlit.filecheck.match.Finding;
import dev.jlit.filecheck.match.Finding.Success;
import dev.jlit.filecheck.match.Recovery.StandIn;
import dev.jlit.filecheck.syntax.Kind;
import dev.jlit.filecheck.syntax.Part;
import dev.jlit.filecheck.text.Range;
import dev.jlit.filecheck.text.Source;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Explains a failure by a match, of whole words, that is out of the directive's reach. */
final class Misplacement {
  /** Input with less of the pattern than this counts for less than a match in the wrong place. */
  private static final int CLOSE_SIMILARITY = 70;

  /** How far from the searched range a misplaced match is looked for. */
  private static final int NEARBY_BYTES = 4 << 20;

  /** A directive that is tied to a line is not meant for text further from it than this. */
  private static final int NEARBY_LINES = 3;

  private static final int MAX_MATCHES = 1000;

  private final Evidence evidence;
  private final Scene scene;
  private final Source input;

  Misplacement(Evidence evidence) {
    this.evidence = evidence;
    this.scene = evidence.scene;
    this.input = evidence.input;
  }

  /** For a NEXT, SAME or EMPTY that matches on another line; null if that is a coincidence. */
  @Nullable Conclusion onWrongLine(Range match) {
    Kind kind = scene.kind();
    int wanted = input.lineOf(scene.start()) + (kind == Kind.SAME ? 0 : 1);
    int late = input.lineOf(match.start()) - wanted;
    boolean extraLines = kind != Kind.SAME && late > 0 && followsExtraLines(match, late);
    if (extraLines) {
      evidence.closest = null;
      String extra = Quotes.line(input, scene.allowed().start());
      evidence.changes.add(new Change(Sort.EXTRA, "", extra));
    }
    if (extraLines || late <= 0) {
      evidence.standIn = asMatch(match);
    }
    if (kind == Kind.EMPTY) {
      evidence.quote(Range.at(scene.allowed().start()));
      return new Conclusion(Cause.WRONG_LINE, "input line " + wanted + " is not empty");
    }
    if (!Words.isWhole(input, match) && late > 0 && !extraLines) {
      return null;
    }
    boolean sameLineWrapped = kind == Kind.SAME && evidence.closest == null && late <= NEARBY_LINES;
    if (late > 0 && !extraLines && !(sameLineWrapped && !scene.namesOptions())) {
      evidence.notes.add("it does match on " + evidence.lineOf(match));
      return null;
    }
    if (evidence.closest == null && kind != Kind.SAME) {
      evidence.quote(Range.at(scene.allowed().start()));
    }
    evidence.quote(match);
    evidence.notePrevious();
    // A lone carriage return ends a line for the matcher, but has no number of its own.
    String demand = late == 0 ? "after a carriage return" : "but must be on line " + wanted;
    return new Conclusion(
        Cause.WRONG_LINE, "the text is on " + evidence.lineOf(match) + ", " + demand);
  }

  /** The next directive tells whether the line has changed, or others have come before it. */
  private boolean followsExtraLines(Range match, int late) {
    boolean followedThere = scene.isFollowedAfter(match.end());
    if (followedThere == scene.isFollowedAfter(scene.allowed().start())) {
      return late <= NEARBY_LINES;
    }
    return followedThere && (late <= NEARBY_LINES || evidence.closest == null);
  }

  private StandIn asMatch(Range match) {
    Map<Part, Range> captures = new HashMap<>();
    for (Finding.Capture capture : evidence.finding.captures()) {
      for (Part part : evidence.directive.parts()) {
        if (part.defined() != null && part.defined().name().equals(capture.name())) {
          captures.put(part, capture.range());
        }
      }
    }
    return new StandIn(match, captures, true);
  }

  /** For a pattern that is not in the searched range. */
  @Nullable Conclusion outOfRange() {
    Range searched = evidence.finding.searched();
    Range earlier = lastMatchBefore(searched.start());
    Success owner = earlier == null ? null : scene.ownerOf(earlier);
    Range later = earlier == null || owner != null ? firstMatchAfter(searched.end()) : null;
    if (later != null) {
      return pastLabel(later);
    }
    return earlier == null ? null : before(earlier, owner);
  }

  private @Nullable Conclusion pastLabel(Range later) {
    // Other blocks often have the same text, so a close one here says more.
    boolean coincidence = scene.kind().needsPrevious() || scene.isRepeatedLater();
    evidence.requireSimilarity(coincidence ? 0 : CLOSE_SIMILARITY);
    if (coincidence || evidence.closest != null) {
      evidence.notes.add("it does match on " + evidence.lineOf(later) + ", past the next label");
      return null;
    }
    evidence.quote(later);
    // A label that matches no text can end its block at the very start.
    int label = input.lineOf(Math.max(0, evidence.finding.searched().end() - 1));
    return new Conclusion(
        Cause.LATER,
        "the text is on " + evidence.lineOf(later) + ", past the next label on line " + label);
  }

  private @Nullable Conclusion before(Range earlier, @Nullable Success owner) {
    String line = evidence.lineOf(earlier);
    int distance = input.lineOf(scene.start()) - input.lineOf(earlier.start());
    boolean remote =
        scene.isInEarlierBlock(earlier)
            || (scene.kind() == Kind.SAME && distance > 0)
            || (scene.kind() == Kind.NEXT && distance > NEARBY_LINES);
    boolean close =
        evidence.closest != null && evidence.closest.comparison().similarity() >= CLOSE_SIMILARITY;
    if (remote || (close && owner != null && !scene.isSibling(owner))) {
      String taken = owner == null ? "" : ", which " + Evidence.name(owner) + " has taken";
      evidence.notes.add("it does match on " + line + taken);
      return null;
    }
    evidence.requireSimilarity(CLOSE_SIMILARITY);
    evidence.standIn = StandIn.NONE;
    evidence.quote(earlier);
    if (owner != null) {
      return new Conclusion(
          Cause.TAKEN, "its match on " + line + " is already taken by " + Evidence.name(owner));
    }
    if (earlier.start() >= scene.start()) {
      return new Conclusion(
          Cause.TAKEN, "its match on " + line + " overlaps that of an earlier DAG");
    }
    evidence.notePrevious();
    return new Conclusion(Cause.EARLIER, "the text is on " + line + ", before the previous match");
  }

  private @Nullable Range firstMatchAfter(int offset) {
    if (offset >= input.length()) {
      return null;
    }
    int limit =
        input.endOfLine(offset + Math.min(scene.reach(NEARBY_BYTES), input.length() - offset));
    Range match = scene.probe().find(input, offset, limit);
    return match != null && Words.isWhole(input, match) ? match : null;
  }

  /** The last match that starts before an offset. */
  private @Nullable Range lastMatchBefore(int offset) {
    int from = input.startOfLine(input.lineOf(Math.max(0, offset - scene.reach(NEARBY_BYTES))));
    int to = input.endOfLine(offset);
    Range last = null;
    for (int i = 0; i < MAX_MATCHES; i++) {
      Range next = scene.probe().find(input, from, to);
      if (next == null || next.start() >= offset || next.isEmpty()) {
        break;
      }
      last = Words.isWhole(input, next) ? next : last;
      // Going on from the middle of a line would let a `^` match there.
      from = evidence.directive.isPlainText() ? next.end() : input.endOfLine(next.end() - 1) + 1;
    }
    return last;
  }
}
