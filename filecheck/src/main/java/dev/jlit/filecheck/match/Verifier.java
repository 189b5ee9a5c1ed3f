package dev.jlit.filecheck.match;

import dev.jlit.filecheck.match.Finding.Fate;
import dev.jlit.filecheck.syntax.CheckFile;
import dev.jlit.filecheck.syntax.Directive;
import dev.jlit.filecheck.syntax.Kind;
import dev.jlit.filecheck.text.Range;
import dev.jlit.filecheck.text.Source;
import java.util.List;

/**
 * Decides where each directive is searched for, and whether what is found satisfies it.
 *
 * <p>Labels cut the input into blocks, and a failure ends only its own block. Within a block, each
 * ordered directive comes with a gap: the DAG and NOT directives between it and the previous one.
 * The methods that {@link Surveyor} overrides say that nothing goes on after a failure.
 */
public sealed class Verifier permits Surveyor {
  static final int FAILED = -1;

  final Source input;
  final Variables variables;
  final Searcher searcher;
  final FindingLog recorder;
  final Directive[] directives;
  private final MatchOptions options;

  /** The first NOT of the current gap that is still to be checked. */
  private int pendingNots;

  Verifier(CheckFile checks, Source input, MatchOptions options, boolean surveys) {
    this.directives = checks.directives().toArray(new Directive[0]);
    this.input = input;
    this.options = options;
    this.variables = new Variables(checks);
    this.searcher = new Searcher(input, variables, options.ignoreCase());
    this.recorder = new FindingLog(input, variables, searcher, options.detail(), surveys);
  }

  /** Checks an input, which passes if no finding is a failure. */
  public static List<Finding> verify(CheckFile checks, Source input, MatchOptions options)
      throws AbandonedException {
    Verifier verifier = new Verifier(checks, input, options, false);
    verifier.checkBlocks();
    return verifier.recorder.findings();
  }

  boolean endsBlock(Directive label, int start) throws AbandonedException {
    return true;
  }

  /** Returns whether the block is to be checked. */
  boolean beginBlock() {
    return true;
  }

  /** Whether a directive of this kind must now match on a certain line. */
  boolean isTied(Kind kind) {
    return kind.needsPrevious();
  }

  void satisfied(Directive directive) {}

  /** Returns where the block goes on; the gap began at {@code start}, the search at {@code at}. */
  int goOnAfterOrdered(int index, int start, int at, int end) throws AbandonedException {
    return FAILED;
  }

  boolean goOnAfterDag(DagGroup group, int start, int end) {
    return false;
  }

  boolean goOnAfterNots() {
    return false;
  }

  final void checkBlocks() throws AbandonedException {
    int first = 0;
    int start = 0;
    while (first < directives.length && beginBlock()) {
      int last = endOfBlock(first, start);
      int end = input.length();
      Directive label = directives[last];
      if (label.kind() == Kind.LABEL && (last < directives.length - 1 || endsBlock(label, start))) {
        if (!expect(label, 1, start, end)) {
          return;
        }
        recorder.found(label, Fate.MATCHED, 1, null);
        end = searcher.matchEnd();
      }
      if (first > 0 && options.scopeVariables()) {
        variables.forgetLocals();
      }
      checkBlock(first, last, start, end);
      first = last + 1;
      start = end;
    }
  }

  /** The index of the next label, or else of the last directive. */
  private int endOfBlock(int first, int start) throws AbandonedException {
    int last = first;
    while (last < directives.length - 1
        && !(directives[last].kind() == Kind.LABEL && endsBlock(directives[last], start))) {
      last++;
    }
    return last;
  }

  private void checkBlock(int first, int last, int start, int end) throws AbandonedException {
    int gap = first;
    int at = start;
    for (int index = first; index <= last && at != FAILED; index++) {
      if (directives[index].kind().isOrdered()) {
        pendingNots = gap;
        at = gap == index ? at : checkDagGroups(index, at, end);
        at = at == FAILED ? at : checkOrdered(index, at, end);
        gap = index + 1;
      }
    }
  }

  /** Where the search for an ordered directive ends, in a block that ends at {@code end}. */
  int searchEnd(Directive directive, int start, int end) {
    return end;
  }

  /** Returns the end of the directive's last match. */
  private int checkOrdered(int index, int start, int end) throws AbandonedException {
    Directive directive = directives[index];
    int firstMatch = start;
    int at = start;
    for (int done = 0; done < directive.count(); done++) {
      if (!expect(directive, done + 1, at, searchEnd(directive, at, end))) {
        return goOnAfterOrdered(index, start, at, end);
      }
      firstMatch = done == 0 ? searcher.matchStart() : firstMatch;
      if (!isOnRightLine(directive.kind(), start, firstMatch)) {
        recorder.found(directive, Fate.WRONG_LINE, 1, null);
        return goOnAfterOrdered(index, start, at, end);
      }
      recorder.found(directive, Fate.MATCHED, done + 1, null);
      at = searcher.matchEnd();
    }
    if (!checkNots(index, start, firstMatch)) {
      return FAILED;
    }
    satisfied(directive);
    return at;
  }

  private boolean isOnRightLine(Kind kind, int previousEnd, int matchStart) {
    return !isTied(kind)
        || LineBreaks.count(input.bytes(), previousEnd, matchStart) == (kind == Kind.SAME ? 0 : 1);
  }

  /** Matches the gap's DAG groups, with the NOTs before each; returns where the last one ends. */
  private int checkDagGroups(int ordered, int start, int end) throws AbandonedException {
    int at = start;
    int index = pendingNots;
    while (index < ordered) {
      if (directives[index].kind() == Kind.NOT) {
        index++;
        continue;
      }
      int firstDag = index;
      DagGroup group = new DagGroup(options.allowDagOverlap());
      for (; directives[index].kind() == Kind.DAG; index++) {
        if (!checkDag(directives[index], group, at, end) && !goOnAfterDag(group, at, end)) {
          return FAILED;
        }
      }
      if (!checkNots(firstDag, at, group.isEmpty() ? at : group.start())) {
        return FAILED;
      }
      pendingNots = index;
      at = group.isEmpty() ? at : group.end();
    }
    return at;
  }

  private boolean checkDag(Directive dag, DagGroup group, int start, int end)
      throws AbandonedException {
    int at = start;
    String pattern = null;
    boolean lasting = true;
    while (expect(dag, 1, at, end)) {
      Range rival = group.take(searcher.matchStart(), searcher.matchEnd());
      recorder.found(dag, rival == null ? Fate.MATCHED : Fate.DISCARDED, 1, rival);
      if (rival == null) {
        return true;
      }
      // A later match could take the text before the rival, and send the search elsewhere.
      lasting &= rival.start() <= searcher.matchStart();
      if (at == start && options.detail() != MatchOptions.Detail.EVERYTHING) {
        pattern = searcher.identity(dag);
      }
      at = pattern != null && lasting ? group.passOver(pattern, at, rival.end()) : rival.end();
    }
    return false;
  }

  /** Checks all the pending NOTs before an index, even after one has failed. */
  final boolean checkNots(int limit, int start, int end) throws AbandonedException {
    boolean passed = true;
    for (int index = pendingNots; index < limit; index++) {
      Directive not = directives[index];
      if (searcher.find(not, start, end)) {
        recorder.found(not, Fate.FORBIDDEN, 1, null);
        passed = false;
      } else if (searcher.wasInvalid()) {
        recorder.notFound(not, Fate.INVALID, 1);
        passed = false;
      } else {
        recorder.notFound(not, Fate.ABSENT, 1);
      }
    }
    return passed || goOnAfterNots();
  }

  /** Searches for a pattern that must be there, and records the failure if it is not. */
  private boolean expect(Directive directive, int repeat, int start, int end)
      throws AbandonedException {
    if (searcher.find(directive, start, end)) {
      return true;
    }
    recorder.notFound(directive, searcher.wasInvalid() ? Fate.INVALID : Fate.MISSING, repeat);
    return false;
  }
}
