package dev.jlit.filecheck.diagnose;

import dev.jlit.filecheck.explain.Explanation;
import dev.jlit.filecheck.explain.Explanation.Cause;
import dev.jlit.filecheck.match.Finding;
import dev.jlit.filecheck.match.Finding.Substitution;
import dev.jlit.filecheck.match.MatchOptions;
import dev.jlit.filecheck.match.Recovery;
import dev.jlit.filecheck.match.Surveyor;
import dev.jlit.filecheck.syntax.CheckFile;
import dev.jlit.filecheck.syntax.Directive;
import dev.jlit.filecheck.syntax.Kind;
import dev.jlit.filecheck.text.Range;
import dev.jlit.filecheck.text.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Explains the failures of one check, and finds the mismatches that lie behind them. The verdict is
 * already known, so whatever goes wrong here, be it a limit or a fault of ours, only leaves it less
 * explained.
 */
public final class Inquiry implements Recovery {
  /**
   * A directive that fails, or would fail once those before it were repaired.
   *
   * @param certain false if an earlier failure may be all that is wrong
   * @param forbidden where a negative check matches
   */
  public record Suspect(
      Finding finding, @Nullable Explanation explanation, boolean certain, List<Range> forbidden) {}

  /** The bytes searched and cells aligned after which it stops: a second or two. */
  private static final long MAX_WORK = 150_000_000;

  /** A plain search reads this many bytes in the time of one cell. */
  private static final int BYTES_PER_CELL = 8;

  private record Answer(@Nullable Explanation explanation, StandIn standIn) {}

  private final CheckFile checks;
  private final Source input;
  private final MatchOptions options;
  private final Lookahead lookahead;
  private final int maxSuspects;
  private final int maxForbidden;
  private final List<String> complaints;
  private final IdentityHashMap<Directive, Integer> indexes = new IdentityHashMap<>();
  private final Map<String, Answer> answers = new HashMap<>();
  private final Set<String> reported = new HashSet<>();
  private final Set<String> forbidden = new HashSet<>();
  private final List<Suspect> suspects = new ArrayList<>();
  private long work;

  /** {@code failures} are the verifier's. The survey stops after {@code maxSuspects}. */
  public Inquiry(
      CheckFile checks,
      Source input,
      MatchOptions options,
      List<Finding> failures,
      int maxSuspects,
      int maxForbidden) {
    this.checks = checks;
    this.input = input;
    this.options = options;
    this.lookahead = new Lookahead(checks.directives(), input, options.ignoreCase());
    this.maxSuspects = maxSuspects;
    this.maxForbidden = maxForbidden;
    this.complaints = Quotes.complaints(input);
    for (int i = 0; i < checks.directives().size(); i++) {
      indexes.put(checks.directives().get(i), i);
    }
    for (Finding failure : failures) {
      reported.add(key(failure, true));
    }
  }

  /** Null if a search ran into a limit, or the thread was interrupted. */
  public @Nullable Explanation explain(Finding failure) {
    return answer(failure, true).explanation();
  }

  /** Checks the input again, going on after failures. Returns whether it got to the end. */
  public boolean survey() {
    try {
      return Surveyor.survey(checks, input, options, this);
    } catch (RuntimeException e) {
      return false;
    }
  }

  /** What the survey found, in the order of the check file's blocks and gaps. */
  public List<Suspect> suspects() {
    return suspects;
  }

  @Override
  public @Nullable StandIn after(Finding failure, Footing footing) {
    if (suspects.size() == maxSuspects || (work > MAX_WORK && !suspects.isEmpty())) {
      return null;
    }
    work += (failure.searched().end() - failure.searched().start()) / BYTES_PER_CELL;
    boolean anchored = footing != Footing.ADRIFT;
    Range match = failure.match();
    if (failure.outcome() == Finding.Fate.INVALID && footing != Footing.FIRM) {
      StandIn loose = matchLoosely(failure, anchored);
      if (loose != null) {
        return loose;
      }
    } else if (failure.outcome() == Finding.Fate.FORBIDDEN
        && !forbidden.add(
            failure.directive().line() + ":" + Objects.requireNonNull(match).start())) {
      // The gaps on both sides of a directive that matches nowhere overlap.
      return StandIn.NONE;
    }
    Answer answer = answer(failure, anchored);
    boolean certain =
        suspects.isEmpty()
            || reported.contains(key(failure, anchored))
            || isCertain(failure, answer.explanation(), footing);
    suspects.add(new Suspect(failure, answer.explanation(), certain, forbiddenMatches(failure)));
    return answer.standIn();
  }

  /** The verifier stops at a negative check's first match, which could hide others. */
  private List<Range> forbiddenMatches(Finding failure) {
    if (failure.outcome() != Finding.Fate.FORBIDDEN) {
      return List.of();
    }
    FixedPattern pattern =
        new FixedPattern(failure.directive(), failure.substitutions(), options.ignoreCase());
    List<Range> matches = new ArrayList<>();
    Range match = failure.match();
    while (match != null && matches.size() < maxForbidden) {
      matches.add(match);
      int nextLine = input.endOfLine(Math.max(match.start(), match.end() - 1)) + 1;
      int end = failure.searched().end();
      match = nextLine < end ? pattern.find(input, nextLine, end) : null;
    }
    return matches;
  }

  private static boolean isCertain(
      Finding failure, @Nullable Explanation explanation, Footing footing) {
    // A stand-in may have lain too far on.
    if (explanation == null
        || explanation.cause() == Cause.EARLIER
        || explanation.cause() == Cause.TAKEN) {
      return false;
    }
    return footing == Footing.FIRM
        || (failure.outcome() == Finding.Fate.MISSING && failure.substitutions().isEmpty());
  }

  private @Nullable StandIn matchLoosely(Finding failure, boolean anchored) {
    if (failure.directive().kind() == Kind.NOT) {
      return StandIn.NONE;
    }
    try {
      Explainer explainer = new Explainer(scene(failure, anchored));
      StandIn match = explainer.matchLoosely();
      work += explainer.work();
      return match;
    } catch (RuntimeException e) {
      return null;
    }
  }

  /** The survey meets the first failure of each block again, and need not explain it twice. */
  private Answer answer(Finding failure, boolean anchored) {
    String key = key(failure, anchored);
    Answer answer = answers.get(key);
    if (answer == null) {
      try {
        Explainer explainer = new Explainer(scene(failure, anchored));
        answer = new Answer(explainer.explain(complaints), explainer.standIn());
        work += explainer.work();
      } catch (RuntimeException e) {
        answer = new Answer(null, StandIn.NONE);
      }
      answers.put(key, answer);
    }
    return answer;
  }

  private String key(Finding failure, boolean anchored) {
    StringBuilder key = new StringBuilder();
    key.append(indexes.get(failure.directive())).append(failure.outcome()).append(anchored);
    key.append(failure.searched().start()).append('-').append(failure.searched().end());
    for (Substitution substitution : failure.substitutions()) {
      key.append(substitution.value() == null ? "" : Quotes.value(substitution.value()));
    }
    return key.toString();
  }

  private Scene scene(Finding failure, boolean anchored) {
    int index = Objects.requireNonNull(indexes.get(failure.directive()));
    return new Scene(
        failure, checks.directives(), index, input, lookahead, options.ignoreCase(), anchored);
  }
}
