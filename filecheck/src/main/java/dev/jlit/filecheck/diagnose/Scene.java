package dev.jlit.filecheck.diagnose;

import dev.jlit.filecheck.match.Finding;
import dev.jlit.filecheck.match.Finding.Success;
import dev.jlit.filecheck.match.Surveyor;
import dev.jlit.filecheck.syntax.Directive;
import dev.jlit.filecheck.syntax.Directive.Anchors;
import dev.jlit.filecheck.syntax.Kind;
import dev.jlit.filecheck.syntax.Part;
import dev.jlit.filecheck.text.Ascii;
import dev.jlit.filecheck.text.Range;
import dev.jlit.filecheck.text.Source;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A failed directive among its neighbours: where it was allowed to match, and who came before. */
final class Scene {
  private static final int DAG_SIBLINGS = 64;
  private static final int LOOKAHEAD_DIRECTIVES = 5000;

  private final Finding finding;
  private final List<Directive> directives;
  private final Source input;
  private final Lookahead lookahead;
  private final boolean ignoreCase;
  private final FixedPattern probe;
  private final int index;
  private final Kind kind;

  /** The matches of the directive's own DAG group. */
  private final List<Success> siblings = new ArrayList<>();

  /** From here to the end of the input, the next ordered directive is known not to match. */
  private int deadEndFrom = Integer.MAX_VALUE;

  /** A directive that is not {@code anchored} may match on any line, whatever its kind. */
  Scene(
      Finding finding,
      List<Directive> directives,
      int index,
      Source input,
      Lookahead lookahead,
      boolean ignoreCase,
      boolean anchored) {
    this.lookahead = lookahead;
    this.index = index;
    this.kind =
        anchored || !finding.directive().kind().needsPrevious()
            ? finding.directive().kind()
            : Kind.PLAIN;
    this.finding = finding;
    this.directives = directives;
    this.input = input;
    this.ignoreCase = ignoreCase;
    Directive directive = finding.directive();
    probe = new FixedPattern(directive, finding.substitutions(), ignoreCase);
    List<Success> earlier = finding.earlier();
    for (int back = 1;
        back <= Math.min(index, earlier.size()) && isDag(index) && isDag(index - back);
        back++) {
      siblings.add(earlier.get(earlier.size() - back));
    }
  }

  private static boolean isSame(Directive one, Directive other) {
    return one.line() == other.line() && one.start() == other.start();
  }

  Finding finding() {
    return finding;
  }

  /** What the directive demands here. */
  Kind kind() {
    return kind;
  }

  Source input() {
    return input;
  }

  FixedPattern probe() {
    return probe;
  }

  boolean ignoreCase() {
    return ignoreCase;
  }

  boolean wholeLines() {
    return finding.directive().anchors() != Anchors.NONE;
  }

  /** The range without the blanks that a match of a whole line may leave out. */
  Range trim(Range range) {
    if (finding.directive().anchors() != Anchors.PADDED_LINE) {
      return range;
    }
    int start = Ascii.skipBlanks(input.bytes(), range.start(), range.end());
    return new Range(start, Ascii.trimBlanks(input.bytes(), start, range.end()));
  }

  /** Where the search began. A DAG's finding tells only where it went on after its last rival. */
  int start() {
    int start = finding.searched().start();
    boolean resumed = false;
    for (Success sibling : siblings) {
      resumed |= sibling.range().end() == start;
    }
    if (!resumed) {
      return start;
    }
    for (Success sibling : siblings) {
      start = Math.min(start, sibling.range().start());
    }
    int previousEnd = 0;
    for (Success success : finding.earlier()) {
      int end = success.range().end();
      previousEnd = end <= start ? Math.max(previousEnd, end) : previousEnd;
    }
    return previousEnd;
  }

  /** The match after which the search began, if it is remembered. */
  @Nullable Success previous() {
    int start = start();
    Success previous = null;
    for (Success success : finding.earlier()) {
      previous = success.range().end() == start ? success : previous;
    }
    return previous;
  }

  /** The earlier match that overlaps a range. */
  @Nullable Success ownerOf(Range range) {
    for (Success success : finding.earlier()) {
      if (success.range().start() < range.end() && range.start() < success.range().end()) {
        return success;
      }
    }
    return null;
  }

  boolean isSibling(Success success) {
    for (Success sibling : siblings) {
      if (isSame(sibling.directive(), success.directive())) {
        return true;
      }
    }
    return false;
  }

  /** Where a match would satisfy the directive. */
  Range allowed() {
    int start = start();
    int end = finding.searched().end();
    int lineEnd = Math.min(end, input.endOfLine(start));
    int nextLine = Math.min(end, lineEnd + 1);
    return switch (kind) {
      case SAME -> new Range(start, lineEnd);
      case NEXT, EMPTY -> new Range(nextLine, Math.min(end, input.endOfLine(nextLine)));
      default -> new Range(start, end);
    };
  }

  /** The same, less what the other directives of a DAG group have taken or are going to take. */
  List<Range> freeRanges() {
    Range allowed = allowed();
    TreeMap<Integer, Integer> taken = new TreeMap<>();
    for (Success sibling : siblings) {
      taken.put(sibling.range().start(), sibling.range().end());
    }
    for (int i = index + 1; isDag(index) && isDag(i) && i <= index + DAG_SIBLINGS; i++) {
      Range match =
          usesVariables(directives.get(i))
              ? null
              : lookahead.find(i, allowed.start(), allowed.end());
      if (match != null) {
        taken.putIfAbsent(match.start(), match.end());
      }
    }
    List<Range> free = new ArrayList<>();
    int at = allowed.start();
    taken.put(allowed.end(), allowed.end());
    for (Map.Entry<Integer, Integer> range : taken.entrySet()) {
      if (range.getKey() > at && range.getKey() <= allowed.end()) {
        free.add(new Range(at, range.getKey()));
      }
      at = Math.max(at, range.getValue());
    }
    return free;
  }

  /** Whether the next ordered directive can match after an offset, whatever its variables hold. */
  boolean suitsNextDirective(int offset) {
    int next = nextOrdered();
    if (next == directives.size() || directives.get(next).parts().length == 0) {
      return true;
    }
    Kind nextKind = directives.get(next).kind();
    boolean tied = nextKind.needsPrevious() && !isDag(index) && !isDag(next - 1);
    int lineEnd = input.endOfLine(offset);
    if (tied && nextKind == Kind.NEXT) {
      return lineEnd < input.length()
          && lookahead.find(next, lineEnd + 1, input.endOfLine(lineEnd + 1)) != null;
    }
    if (tied) {
      return lookahead.find(next, offset, lineEnd) != null;
    }
    boolean suits = offset < deadEndFrom && lookahead.find(next, offset, input.length()) != null;
    if (!suits && input.length() - offset <= Lookahead.REACH_BYTES) {
      deadEndFrom = Math.min(deadEndFrom, offset);
    }
    return suits;
  }

  /** The next directive if it is for the next line, or else null. */
  @Nullable Directive followingLine() {
    int next = nextOrdered();
    if (next == directives.size() || isDag(next - 1)) {
      return null;
    }
    Kind nextKind = directives.get(next).kind();
    return nextKind == Kind.NEXT || nextKind == Kind.EMPTY ? directives.get(next) : null;
  }

  /** Whether the next directive is for the next line, and matches on the one after an offset. */
  boolean isFollowedAfter(int offset) {
    Directive next = followingLine();
    int lineEnd = input.endOfLine(offset);
    if (next == null || lineEnd >= input.length()) {
      return false;
    }
    return next.kind() == Kind.EMPTY
        ? input.endOfLine(lineEnd + 1) == lineEnd + 1
        : suitsNextDirective(offset);
  }

  /** Whether a later directive has the same pattern, so that a later match is meant for that. */
  boolean isRepeatedLater() {
    Directive own = finding.directive();
    byte[] text = own.source().bytes();
    for (int i = index + 1; i < Math.min(directives.size(), index + LOOKAHEAD_DIRECTIVES); i++) {
      Directive other = directives.get(i);
      byte[] otherText = other.source().bytes();
      if (Arrays.equals(text, own.start(), own.end(), otherText, other.start(), other.end())) {
        return true;
      }
    }
    return false;
  }

  /** How many bytes around it are worth a search. One that is tied to a line has a short reach. */
  int reach(int most) {
    return kind.needsPrevious() ? Math.min(most, Surveyor.TIED_REACH_BYTES) : most;
  }

  boolean namesOptions() {
    return OptionNames.anyIn(probe.atoms());
  }

  /** Whether a range lies before the label of the directive's block, as far as is remembered. */
  boolean isInEarlierBlock(Range range) {
    for (Success success : finding.earlier()) {
      int end = success.range().end();
      if (kind != Kind.LABEL
          && success.directive().kind() == Kind.LABEL
          && end <= start()
          && input.lineOf(range.start()) < input.lineOf(end)) {
        return true;
      }
    }
    return false;
  }

  private int nextOrdered() {
    int next = index + 1;
    while (next < directives.size() && !directives.get(next).kind().isOrdered()) {
      next++;
    }
    return next;
  }

  private boolean isDag(int at) {
    return at < directives.size() && directives.get(at).kind() == Kind.DAG;
  }

  private static boolean usesVariables(Directive directive) {
    for (Part part : directive.parts()) {
      if (part.isSubstitution()) {
        return true;
      }
    }
    return false;
  }
}
