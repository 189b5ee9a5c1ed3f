package dev.jlit.filecheck.match;

import dev.jlit.filecheck.match.Finding.Fate;
import dev.jlit.filecheck.match.Finding.Success;
import dev.jlit.filecheck.match.MatchOptions.Detail;
import dev.jlit.filecheck.syntax.Directive;
import dev.jlit.filecheck.syntax.Kind;
import dev.jlit.filecheck.text.Range;
import dev.jlit.filecheck.text.Source;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns the searcher's last search into a finding, if one is wanted. Otherwise allocates nothing.
 */
final class FindingLog {
  /** How many successful matches a failure remembers. */
  private static final int REMEMBERED = 64;

  /** How many failures do so: a result describes only the first few. */
  private static final int REMEMBERING_FAILURES = 32;

  private final Source input;
  private final Variables variables;
  private final Searcher searcher;
  private final Detail detail;

  /** A survey's findings are not kept or printed, so each remembers, and none has LLVM's hint. */
  private final boolean surveys;

  private final List<Finding> findings = new ArrayList<>();

  // A ring of the latest successful matches.
  private final Directive[] matched = new Directive[REMEMBERED];
  private final int[] matchStarts = new int[REMEMBERED];
  private final int[] matchEnds = new int[REMEMBERED];
  private long matchCount;
  private int failureCount;

  FindingLog(Source input, Variables variables, Searcher searcher, Detail detail, boolean surveys) {
    this.surveys = surveys;
    this.input = input;
    this.variables = variables;
    this.searcher = searcher;
    this.detail = detail;
  }

  List<Finding> findings() {
    return findings;
  }

  /** The findings since the last call. */
  List<Finding> drain() {
    List<Finding> latest = List.copyOf(findings);
    findings.clear();
    return latest;
  }

  void remember(Directive directive, int start, int end) {
    int slot = (int) (matchCount++ % REMEMBERED);
    matched[slot] = directive;
    matchStarts[slot] = start;
    matchEnds[slot] = end;
  }

  /** The rival is the earlier match for which a DAG's match is discarded. */
  void found(Directive directive, Fate outcome, int repeat, @Nullable Range rival) {
    boolean good = outcome == Fate.MATCHED && directive.kind() != Kind.END;
    if (good) {
      remember(directive, searcher.matchStart(), searcher.matchEnd());
    }
    if (good ? detail != Detail.FAILURES : isWanted(outcome)) {
      Range match = new Range(searcher.matchStart(), searcher.matchEnd());
      add(directive, outcome, repeat, match, rival);
    }
  }

  void notFound(Directive directive, Fate outcome, int repeat) {
    if (isWanted(outcome)) {
      Range hint =
          directive.kind() == Kind.NOT || surveys
              ? null
              : IntendedMatch.find(directive, input, searcher.searched());
      add(directive, outcome, repeat, null, hint);
    }
  }

  private boolean isWanted(Fate outcome) {
    return outcome.isFailure() || detail == Detail.EVERYTHING;
  }

  private void add(
      Directive directive,
      Fate outcome,
      int repeat,
      @Nullable Range match,
      @Nullable Range related) {
    boolean remembers = outcome.isFailure() && (surveys || failureCount++ < REMEMBERING_FAILURES);
    findings.add(
        new Finding(
            directive,
            outcome,
            repeat,
            searcher.searched(),
            match,
            related,
            variables.substitutions(directive),
            match == null ? List.of() : searcher.captures(directive),
            remembers ? latestMatches() : List.of()));
  }

  private List<Success> latestMatches() {
    List<Success> latest = new ArrayList<>();
    for (long i = Math.max(0, matchCount - REMEMBERED); i < matchCount; i++) {
      int slot = (int) (i % REMEMBERED);
      latest.add(new Success(matched[slot], new Range(matchStarts[slot], matchEnds[slot])));
    }
    return latest;
  }
}
