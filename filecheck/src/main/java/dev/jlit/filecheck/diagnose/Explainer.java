package dev.jlit.filecheck.diagnose;

import dev.jlit.filecheck.diagnose.ClosestInput.Counterpart;
import dev.jlit.filecheck.diagnose.Evidence.Conclusion;
import dev.jlit.filecheck.explain.Change;
import dev.jlit.filecheck.explain.Change.Sort;
import dev.jlit.filecheck.explain.Explanation;
import dev.jlit.filecheck.explain.Explanation.Cause;
import dev.jlit.filecheck.explain.Explanation.Quote;
import dev.jlit.filecheck.match.Finding;
import dev.jlit.filecheck.match.Finding.Substitution;
import dev.jlit.filecheck.match.Recovery.StandIn;
import dev.jlit.filecheck.regex.Bytes;
import dev.jlit.filecheck.syntax.Directive;
import dev.jlit.filecheck.syntax.Kind;
import dev.jlit.filecheck.syntax.Part;
import dev.jlit.filecheck.text.Range;
import dev.jlit.filecheck.text.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Names the cause of a failure. Each cause is proved by a further search, and none is guessed. */
final class Explainer {
  /** Input with less of the pattern than this is not shown as its closest. */
  private static final int MIN_SIMILARITY = 40;

  /** The same where it differs in many places, as text that is alike by chance does. */
  private static final int SCATTERED_SIMILARITY = 60;

  /** The same on the one line that a NEXT can mean, and for the line that is merely quoted. */
  private static final int HINT_SIMILARITY = 15;

  /** With less than this, later directives do not go on from it, unless the next line matches. */
  private static final int STAND_IN_SIMILARITY = 50;

  /** So much plain text in a row is no chance. */
  private static final int TELLING_BYTES = 30;

  private static final int LONG_MATCH_BYTES = 80;

  private final Evidence evidence;
  private final Scene scene;
  private final Finding finding;
  private final Source input;
  private @Nullable Counterpart hint;
  private long work;

  Explainer(Scene scene) {
    this.evidence = new Evidence(scene);
    this.scene = scene;
    this.finding = scene.finding();
    this.input = scene.input();
  }

  Explanation explain(List<String> complaints) {
    return evidence.explanation(conclude(), complaints);
  }

  /** After {@link #explain}, how the directives after this one go on. */
  StandIn standIn() {
    Counterpart closest = evidence.closest;
    if (scene.kind() == Kind.LABEL) {
      return StandIn.NONE;
    } else if (evidence.standIn != null) {
      return evidence.standIn;
    } else if (closest != null
        && ((scene.kind() == Kind.NEXT && scene.isFollowedAfter(closest.alignment().range().end()))
            || closest.comparison().similarity() >= STAND_IN_SIMILARITY)) {
      return closest.alignment().asMatch();
    }
    // Whatever it was to match, the rest of its line and the next line are where they were.
    return scene.kind() == Kind.SAME ? StandIn.GONE : StandIn.NONE;
  }

  /** Where the pattern matches if a variable without a value may hold anything; or null. */
  @Nullable StandIn matchLoosely() {
    Counterpart place = search();
    return place != null && place.alignment().isExact() ? place.alignment().asMatch() : null;
  }

  /** A measure of the time that it has taken. */
  long work() {
    return work;
  }

  private Conclusion conclude() {
    Range match = finding.match();
    if (finding.outcome() == Finding.Fate.INVALID) {
      return undefined();
    } else if (match != null && finding.outcome() == Finding.Fate.FORBIDDEN) {
      return forbidden(match);
    }
    compare();
    Misplacement misplacement = new Misplacement(evidence);
    Absence absence = new Absence(evidence);
    Conclusion found = match == null ? null : misplacement.onWrongLine(match);
    if (found == null) {
      found = SmallDifference.find(evidence);
    }
    if (found == null && finding.repeat() > 1) {
      String counts = (finding.repeat() - 1) + " of " + finding.directive().count();
      evidence.standIn = StandIn.NONE;
      found = new Conclusion(Cause.TOO_FEW, "found only " + counts + " matches");
    }
    if (found == null && match == null) {
      found = misplacement.outOfRange();
    }
    if (found == null) {
      found = absence.ofLineBreak();
    }
    if (found == null) {
      found = new LineDrift(evidence).find();
    }
    if (found != null) {
      return found;
    }
    Counterpart closest = evidence.closest;
    return closest == null ? absence.withNothingClose(hint) : absence.beside(closest);
  }

  private Conclusion undefined() {
    for (Substitution substitution : finding.substitutions()) {
      if (!substitution.faults().isEmpty()) {
        return new Conclusion(Cause.UNDEFINED, substitution.faults().get(0).message());
      }
    }
    return new Conclusion(Cause.UNDEFINED, "a variable has no value");
  }

  private Conclusion forbidden(Range match) {
    Quote quote = Quotes.of(input, tellingPart(match));
    evidence.quotes.add(quote);
    // A pattern such as `warning:` forbids many texts, which only the rest of the line tells apart.
    evidence.changes.add(new Change(Sort.EXTRA, "", (quote.marked() + quote.after()).strip()));
    return new Conclusion(Cause.FORBIDDEN, "forbidden text is on " + evidence.lineOf(match));
  }

  /** Of a match that wildcards have made long, the pattern's last plain text. */
  private Range tellingPart(Range match) {
    Directive directive = finding.directive();
    Range telling = match;
    int at = match.start();
    for (Part part : directive.parts()) {
      if (part instanceof Part.Text && match.end() - match.start() > LONG_MATCH_BYTES) {
        byte[] text = directive.source().bytes();
        at = Bytes.indexOf(input.bytes(), at, match.end(), text, part.start(), part.end(), true);
        if (at < 0) {
          return match;
        }
        int length = part.end() - part.start();
        telling = length > 2 ? new Range(at, at + length) : telling;
        at += length;
      }
    }
    return telling;
  }

  private void compare() {
    Counterpart found = search();
    if (found == null || found.alignment().isExact()) {
      return;
    }
    int similarity = found.comparison().similarity();
    hint = similarity >= HINT_SIMILARITY ? found : null;
    int needed =
        found.comparison().differences().size() > 2 ? SCATTERED_SIMILARITY : MIN_SIMILARITY;
    boolean telling = scene.kind() == Kind.NEXT || found.alignment().longestText() >= TELLING_BYTES;
    if (similarity >= (telling ? HINT_SIMILARITY : needed)
        || SmallDifference.differsOnlyInBlanks(found.comparison())
        || respellsAnOption(found)) {
      evidence.closest = found;
    }
  }

  private boolean respellsAnOption(Counterpart place) {
    for (Change change : ChangeFinder.of(place.alignment(), input)) {
      if (OptionNames.isRespelt(change.expected(), change.found())) {
        return true;
      }
    }
    return false;
  }

  private @Nullable Counterpart search() {
    ClosestInput search = new ClosestInput(scene);
    Counterpart found = search.find();
    work += search.work();
    return found;
  }
}
