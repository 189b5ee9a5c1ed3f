package dev.jlit.filecheck.diagnose;

import dev.jlit.filecheck.explain.Comparison;
import dev.jlit.filecheck.regex.Bytes;
import dev.jlit.filecheck.text.Ascii;
import dev.jlit.filecheck.text.Range;
import dev.jlit.filecheck.text.Source;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Finds the input that comes closest to a pattern. A quick count of shared words picks some lines,
 * and those are aligned with the pattern. The work is bounded, however large the input is.
 */
final class ClosestInput {
  private static final int MAX_ATOMS = 300;
  private static final int SCANNED_BYTES = 4 << 20;
  private static final int SEGMENT_BYTES = 6000;
  private static final int SEGMENT_OVERLAP = 1000;
  private static final int KEYWORDS = 12;
  private static final int MAX_WORD_SCORE = 12;
  private static final int SHORTLIST = 24;
  private static final long MAX_CELLS = 3_000_000;

  /** What a place costs if the next directive could not match after it. */
  private static final int DEAD_END_COST = 40;

  /** A place that costs at most this much more than the best one is its rival. */
  private static final int RIVAL_MARGIN = 8;

  /** Orders from the most promising segment to the least. */
  private record Segment(Range range, int score) implements Comparable<Segment> {
    @Override
    public int compareTo(Segment other) {
      return score != other.score ? other.score - score : range.start() - other.range.start();
    }
  }

  private record Candidate(Alignment alignment, Range segment, int cost) {}

  private final Scene scene;
  private final Source input;
  private final List<Atom> atoms;
  private final List<byte[]> keywords = new ArrayList<>();
  private final TreeSet<Segment> shortlist = new TreeSet<>();
  private final List<Candidate> candidates = new ArrayList<>();
  private final boolean hasOptions;
  private long cells;
  private long scanned;
  private boolean exhaustive = true;

  ClosestInput(Scene scene) {
    this.scene = scene;
    this.input = scene.input();
    this.atoms = scene.probe().atoms();
    this.hasOptions = OptionNames.anyIn(atoms);
    for (Atom atom : atoms) {
      if (atom instanceof Atom.Token token && token.isWord() && keywords.size() < KEYWORDS) {
        keywords.add(token.text());
      } else if (atom instanceof Atom.Value value && value.text().length > 0) {
        keywords.add(value.text());
      }
    }
  }

  /** The best place, both as it was found and as it is shown. */
  record Counterpart(Alignment alignment, Comparison comparison) {}

  /** The size of the alignments so far. */
  long work() {
    return cells + scanned;
  }

  /** Null if there is nothing to compare. */
  @Nullable Counterpart find() {
    if (atoms.isEmpty() || atoms.size() > MAX_ATOMS) {
      return null;
    }
    int budget = SCANNED_BYTES;
    for (Range free : scene.freeRanges()) {
      int length = Math.min(budget, free.end() - free.start());
      exhaustive &= free.start() + length == free.end();
      scan(free.start(), free.start() + length);
      budget -= length;
      scanned += length;
    }
    for (Segment segment : shortlist) {
      consider(segment.range());
    }
    if (candidates.isEmpty()) {
      return null;
    }
    // The same line may hold a rival, or a place that suits the next directive better.
    Candidate first = best();
    if (!scene.wholeLines()) {
      consider(new Range(first.segment().start(), first.alignment().range().start()));
      consider(new Range(first.alignment().range().end(), first.segment().end()));
    }
    Candidate best = best();
    return new Counterpart(best.alignment(), compare(best));
  }

  /** The best place on one line, wherever the directive may match. */
  @Nullable Counterpart on(Range line) {
    if (atoms.size() <= MAX_ATOMS && line.end() - line.start() <= SEGMENT_BYTES) {
      consider(line);
    }
    return candidates.isEmpty() ? null : new Counterpart(best().alignment(), compare(best()));
  }

  private void scan(int start, int end) {
    int[] nextHalves = new int[keywords.size()];
    Arrays.fill(nextHalves, -1);
    int at = start;
    while (at < end) {
      int limit = at + Math.min(SEGMENT_BYTES, end - at);
      int stop = input.characterStart(Ascii.find(input.bytes(), at, limit, '\n'));
      boolean mayEnter = mayEnterShortlist(nextHalves, stop);
      if (stop > at && mayEnter) {
        shortlist.add(new Segment(new Range(at, stop), score(at, stop, nextHalves, end)));
      }
      if (shortlist.size() > SHORTLIST) {
        shortlist.pollLast();
      }
      boolean lineGoesOn = limit < end && stop > limit - 4 && input.bytes()[stop] != '\n';
      at = lineGoesOn ? input.characterStart(stop - SEGMENT_OVERLAP) : Math.max(at, stop) + 1;
      if (!mayEnter && !lineGoesOn) {
        at = Math.max(at, lineOfNextKeyword(nextHalves, stop, end));
      }
    }
  }

  /** Most segments lack the rare keywords, and so cannot beat those that came before them. */
  private boolean mayEnterShortlist(int[] nextHalves, int end) {
    int most = 0;
    for (int i = 0; i < nextHalves.length; i++) {
      most += nextHalves[i] < end ? Math.min(keywords.get(i).length, MAX_WORD_SCORE) : 0;
    }
    return shortlist.size() < SHORTLIST || most > shortlist.last().score();
  }

  /** No line before it can do better than the segment that ended at {@code after}. */
  private int lineOfNextKeyword(int[] nextHalves, int after, int end) {
    int next = end;
    for (int half : nextHalves) {
      next = half >= after ? Math.min(next, half) : next;
    }
    return next == end ? end : Bytes.lastIndexOf(input.bytes(), after, next, (byte) '\n') + 1;
  }

  /**
   * Counts the keywords in a range; the first half of one counts for half. Where each half next
   * occurs before {@code scanEnd} is kept for the ranges that follow.
   */
  private int score(int start, int end, int[] nextHalves, int scanEnd) {
    int score = 0;
    for (int i = 0; i < nextHalves.length; i++) {
      byte[] word = keywords.get(i);
      int half = (word.length + 1) / 2;
      if (nextHalves[i] < start) {
        int found = input.haystack().indexOf(start, scanEnd, word, 0, half, true);
        nextHalves[i] = found < 0 ? scanEnd : found;
      }
      int at = nextHalves[i];
      if (at + half <= end) {
        boolean whole = Bytes.indexOf(input.bytes(), at, end, word, 0, word.length, true) >= 0;
        score += Math.min(whole ? word.length : half, MAX_WORD_SCORE);
      }
    }
    return score;
  }

  private void consider(Range segment) {
    if (segment.isEmpty()) {
      return;
    }
    cells += (long) (atoms.size() + 1) * (segment.end() - segment.start());
    if (cells > MAX_CELLS && !candidates.isEmpty()) {
      exhaustive = false;
      return;
    }
    List<Atom> pattern = hasOptions ? new OptionNames(input, segment).mark(atoms) : atoms;
    Alignment alignment =
        new Aligner(pattern, input, scene.trim(segment), scene.ignoreCase())
            .align(scene.wholeLines());
    int penalty = scene.suitsNextDirective(alignment.range().end()) ? 0 : DEAD_END_COST;
    candidates.add(new Candidate(alignment, segment, alignment.cost() + penalty));
  }

  private Candidate best() {
    Candidate best = candidates.get(0);
    for (Candidate other : candidates) {
      boolean earlier = other.alignment().range().start() < best.alignment().range().start();
      if (other.cost() < best.cost() || (other.cost() == best.cost() && earlier)) {
        best = other;
      }
    }
    return best;
  }

  private Comparison compare(Candidate best) {
    Alignment alignment = best.alignment();
    List<Comparison.Piece> pieces = alignment.pieces(input);
    String replacement = replacement(pieces);
    boolean unrivalled = exhaustive;
    for (Candidate other : candidates) {
      unrivalled &=
          other.cost() > best.cost() + RIVAL_MARGIN
              || replacement(other.alignment().pieces(input)).equals(replacement);
    }
    Range range = alignment.range();
    return new Comparison(
        input.lineOf(range.start()),
        input.columnOf(range.start()),
        Quotes.before(input, range.start()),
        pieces,
        Quotes.after(input, range.end()),
        Quotes.isCutAfter(input, range.end()),
        alignment.similarity(input),
        unrivalled);
  }

  /** The pattern that would match, which two places can share. */
  private static String replacement(List<Comparison.Piece> pieces) {
    StringBuilder text = new StringBuilder();
    for (Comparison.Piece piece : pieces) {
      text.append(piece.verdict() == Comparison.Verdict.SAME ? piece.written() : piece.actual());
    }
    return text.toString();
  }
}
