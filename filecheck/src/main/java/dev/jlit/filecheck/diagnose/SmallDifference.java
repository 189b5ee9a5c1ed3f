package dev.jlit.filecheck.diagnose;

import dev.jlit.filecheck.diagnose.ClosestInput.Counterpart;
import dev.jlit.filecheck.diagnose.Evidence.Conclusion;
import dev.jlit.filecheck.explain.Comparison;
import dev.jlit.filecheck.explain.Comparison.Piece;
import dev.jlit.filecheck.explain.Explanation.Cause;
import dev.jlit.filecheck.explain.Terminal;
import dev.jlit.filecheck.match.Recovery.StandIn;
import dev.jlit.filecheck.syntax.Directive.Anchors;
import dev.jlit.filecheck.text.Ascii;
import dev.jlit.filecheck.text.Range;
import dev.jlit.filecheck.text.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the small thing that keeps a text from matching though it is in its place. */
final class SmallDifference {
  private SmallDifference() {}

  static @Nullable Conclusion find(Evidence evidence) {
    Conclusion found = ofOptions(evidence);
    return found != null || evidence.closest == null
        ? found
        : ofBlanks(evidence.closest.comparison());
  }

  private static @Nullable Conclusion ofOptions(Evidence evidence) {
    Scene scene = evidence.scene;
    Source input = scene.input();
    FixedPattern probe = scene.probe();
    for (Range free : scene.freeRanges()) {
      Range part =
          scene.wholeLines()
              ? probe.find(input, free.start(), free.end(), scene.ignoreCase(), Anchors.NONE)
              : null;
      Range recased =
          scene.ignoreCase()
              ? null
              : probe.find(input, free.start(), free.end(), true, evidence.directive.anchors());
      // A range's end counts as a line's, so a match that needs no help may show up at a cut.
      if ((recased == null && part == null)
          || probe.find(input, free.start(), free.end()) != null) {
        continue;
      }
      if (recased != null && Words.isWhole(input, recased)) {
        show(evidence, recased);
        return new Conclusion(Cause.CASE, "only the case differs on " + evidence.lineOf(recased));
      } else if (part != null) {
        show(evidence, part);
        return new Conclusion(
            Cause.PARTIAL_LINE,
            "it matches only a part of " + evidence.lineOf(part) + " (--match-full-lines)");
      }
    }
    return null;
  }

  private static @Nullable Conclusion ofBlanks(Comparison closest) {
    if (!differsOnlyInBlanks(closest)) {
      return null;
    }
    for (Piece piece : closest.differences()) {
      String text = piece.expected() + piece.actual();
      for (int i = 0; i < text.length(); i++) {
        char c = text.charAt(i);
        if (Terminal.isInvisible(c)) {
          String holder = piece.expected().indexOf(c) >= 0 ? "the check" : "the input";
          String what =
              c == 0xA0 || c == 0x202F ? "a non-breaking space" : "an invisible character";
          return new Conclusion(
              Cause.INVISIBLE,
              holder + " has " + what + ", " + Terminal.harmless(String.valueOf(c)));
        }
      }
    }
    return new Conclusion(Cause.BLANKS, "only blanks differ on input line " + closest.line());
  }

  private static void show(Evidence evidence, Range range) {
    Counterpart closest = evidence.closest;
    if (closest == null || closest.comparison().line() != evidence.input.lineOf(range.start())) {
      evidence.closest = null;
      evidence.quote(range);
      evidence.standIn = StandIn.at(range);
    }
  }

  static boolean differsOnlyInBlanks(Comparison comparison) {
    List<Piece> pieces = comparison.pieces();
    for (int i = 0; i < pieces.size(); i++) {
      Piece piece = pieces.get(i);
      if (piece.verdict() != Comparison.Verdict.SAME
          && !visiblePart(piece.expected()).equals(visiblePart(piece.actual()))) {
        return false;
      }
    }
    return true;
  }

  private static String visiblePart(String text) {
    StringBuilder visible = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (!Ascii.isBlank(c) && !Terminal.isInvisible(c)) {
        visible.append(c);
      }
    }
    return visible.toString();
  }
}
