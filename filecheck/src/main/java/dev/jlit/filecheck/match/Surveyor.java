package dev.jlit.filecheck.match;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jlit.filecheck.match.MatchOptions.Detail;
import dev.jlit.filecheck.match.Recovery.Footing;
import dev.jlit.filecheck.match.Recovery.StandIn;
import dev.jlit.filecheck.syntax.CheckFile;
import dev.jlit.filecheck.syntax.Directive;
import dev.jlit.filecheck.syntax.Kind;
import dev.jlit.filecheck.syntax.NumberFormat;
import dev.jlit.filecheck.syntax.Part;
import dev.jlit.filecheck.syntax.Variable;
import dev.jlit.filecheck.text.Range;
import dev.jlit.filecheck.text.Source;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A second pass over an input that has failed, which goes on after each failure as if the directive
 * had been corrected or else removed. It gives no verdict.
 */
public final class Surveyor extends Verifier {
  /** How much input the searches for missing labels may read. */
  private static final long LABEL_BYTES = 256 << 20;

  /** How much input tied directives may read in vain, before they look only nearby. */
  private static final long TIED_BYTES = 16 << 20;

  /** How far from its line a tied directive is looked for, where looking further would add up. */
  public static final int TIED_REACH_BYTES = 16 << 10;

  private final Recovery recovery;

  /** The variables whose capture failed, and which are not to blame for having no value. */
  private final Set<Variable> lost = new HashSet<>();

  private Footing footing = Footing.FIRM;

  /** Whether the doubt lasts until the next label, however many lines match. */
  private boolean lastingDoubt;

  private long labelBytes;
  private long tiedBytes;
  private boolean stopped;

  private Surveyor(CheckFile checks, Source input, MatchOptions options, Recovery recovery) {
    super(checks, input, options, true);
    this.recovery = recovery;
  }

  /** Returns whether it reached the last directive. */
  public static boolean survey(
      CheckFile checks, Source input, MatchOptions options, Recovery recovery) {
    MatchOptions quiet =
        new MatchOptions(
            options.ignoreCase(),
            options.scopeVariables(),
            options.allowDagOverlap(),
            Detail.FAILURES);
    Surveyor surveyor = new Surveyor(checks, input, quiet, recovery);
    try {
      surveyor.checkBlocks();
      return !surveyor.stopped;
    } catch (AbandonedException e) {
      return false;
    }
  }

  /** A label that is missing ends no block, and fails inside the larger one. */
  @Override
  boolean endsBlock(Directive label, int start) throws AbandonedException {
    if (stopped || searcher.find(label, start, input.length())) {
      return true;
    }
    labelBytes += input.length() - start;
    stopped = labelBytes > LABEL_BYTES;
    return stopped;
  }

  @Override
  boolean beginBlock() {
    footing = Footing.FIRM;
    lastingDoubt = false;
    return !stopped;
  }

  @Override
  boolean isTied(Kind kind) {
    return kind.needsPrevious() && footing != Footing.ADRIFT;
  }

  /** A match far away would only say that the line has moved, at a cost that adds up. */
  @Override
  int searchEnd(Directive directive, int start, int end) {
    if (tiedBytes <= TIED_BYTES || !isTied(directive.kind()) || end - start <= TIED_REACH_BYTES) {
      return end;
    }
    int nextLine = Math.min(end, input.endOfLine(start) + 1);
    return Math.min(end, input.endOfLine(Math.max(nextLine, start + TIED_REACH_BYTES)));
  }

  /** One match after a lost place may be a coincidence, but hardly the next line as well. */
  @Override
  void satisfied(Directive directive) {
    boolean confirmed = isTied(directive.kind()) && !lastingDoubt;
    if (footing != Footing.FIRM) {
      footing = confirmed ? Footing.FIRM : Footing.DOUBTFUL;
    }
  }

  @Override
  boolean goOnAfterNots() {
    for (Finding failure : recorder.drain()) {
      ask(failure);
    }
    return !stopped;
  }

  @Override
  int goOnAfterOrdered(int index, int start, int at, int end) throws AbandonedException {
    tiedBytes += isTied(directives[index].kind()) ? end - at : 0;
    StandIn standIn = recover(at, end);
    Range match = standIn.match();
    int notsEnd = match != null ? match.start() : standIn.keepsPlace() ? at : end;
    if (stopped || !checkNots(index, start, Math.max(start, notsEnd))) {
      return FAILED;
    }
    return match == null ? at : match.end();
  }

  @Override
  boolean goOnAfterDag(DagGroup group, int start, int end) {
    Range match = recover(start, end).match();
    if (match != null) {
      group.take(match.start(), match.end());
    }
    return !stopped;
  }

  /** A stand-in counts only where a match would have. */
  private StandIn recover(int start, int end) {
    Finding failure = recorder.drain().get(0);
    Directive directive = failure.directive();
    StandIn standIn = ask(failure);
    Range offered = standIn.match();
    if (offered != null && (offered.start() < start || offered.end() > end)) {
      standIn = StandIn.NONE;
    }
    for (Part part : directive.parts()) {
      Variable variable = part.defined();
      if (variable != null && !assign(part, variable, standIn.captures().get(part))) {
        variables.forget(variable);
        lost.add(variable);
        lastingDoubt = true;
      }
    }
    lastingDoubt |= directive.kind() == Kind.LABEL;
    if (standIn.match() != null) {
      recorder.remember(directive, standIn.match().start(), standIn.match().end());
    }
    if (!standIn.keepsPlace()) {
      footing = Footing.ADRIFT;
    } else if (lastingDoubt || footing == Footing.ADRIFT) {
      footing = Footing.DOUBTFUL;
    }
    return standIn;
  }

  private StandIn ask(Finding failure) {
    // A variable may have been lost in an earlier block.
    boolean blameless = failure.outcome() == Finding.Fate.INVALID && !lost.isEmpty();
    Footing here = blameless && footing == Footing.FIRM ? Footing.DOUBTFUL : footing;
    StandIn standIn = stopped ? null : recovery.after(failure, here);
    stopped = standIn == null;
    return standIn == null ? StandIn.NONE : standIn;
  }

  private boolean assign(Part part, Variable variable, @Nullable Range text) {
    if (text == null) {
      return false;
    }
    byte[] value = Arrays.copyOfRange(input.bytes(), text.start(), text.end());
    if (!(part instanceof Part.Numeric numeric)) {
      variables.setString(variable, value);
    } else if (value.length <= NumberFormat.MAX_DIGITS) {
      variables.setNumber(variable, numeric.format().read(new String(value, ISO_8859_1)));
    } else {
      return false;
    }
    return true;
  }
}
