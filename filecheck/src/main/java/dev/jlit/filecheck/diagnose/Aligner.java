package dev.jlit.filecheck.diagnose;

import dev.jlit.filecheck.regex.Bytes;
import dev.jlit.filecheck.regex.Match;
import dev.jlit.filecheck.text.Ascii;
import dev.jlit.filecheck.text.Range;
import dev.jlit.filecheck.text.Source;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * Finds the cheapest way to lay a pattern's atoms over a part of one line: Gotoh's alignment with
 * affine gaps, in which a wildcard takes any text that it matches for free.
 *
 * <p>A cell is a number of atoms used up, an offset in the text, and whether the last step was a
 * difference. Steps only lead to later cells, so one pass in order settles them all.
 */
final class Aligner {
  private static final int UNREACHED = Integer.MAX_VALUE;
  private static final int OPENING_COST = 15;
  private static final int EXTRA_TOKEN_COST = 4;
  private static final int EXTRA_BLANK_COST = 14;
  private static final int LONGEST_VALUE = 200;

  /** How many bytes wildcards may read. Past that, they no longer match. */
  private static final long WILDCARD_BYTES = 4 << 20;

  private final List<Atom> atoms;
  private final byte[] text;
  private final int start;
  private final int end;
  private final boolean startsLine;
  private final boolean endsLine;
  private final boolean ignoreCase;
  private final int width;
  private final int[] costs;
  private final int[] origins;

  /** For each open wildcard, the lowest cost at which it has been tried. */
  private final int[] tried;

  /** For each offset, where its token ends. Looking for that in each cell would be quadratic. */
  private final int[] tokenEnds;

  /** For each offset, whether a slash precedes it in its argument. */
  private final boolean[] inPath;

  private long wildcardBytes;

  Aligner(List<Atom> atoms, Source input, Range range, boolean ignoreCase) {
    this.atoms = atoms;
    this.text = input.bytes();
    this.start = range.start();
    this.end = range.end();
    this.startsLine = start == 0 || text[start - 1] == '\n';
    this.endsLine = end == input.length() || text[end] == '\n';
    this.ignoreCase = ignoreCase;
    width = end - start + 1;
    costs = new int[2 * width * (atoms.size() + 1)];
    origins = new int[costs.length];
    Arrays.fill(costs, UNREACHED);
    tried = new int[atoms.size()];
    Arrays.fill(tried, UNREACHED);
    inPath = new boolean[width];
    for (int at = start; at < end; at++) {
      boolean endsArgument = Ascii.isBlank(text[at]) || text[at] == '"' || text[at] == ',';
      inPath[at + 1 - start] = text[at] == '/' || (inPath[at - start] && !endsArgument);
    }
    tokenEnds = new int[width];
    tokenEnds[width - 1] = end + 1;
    for (int at = end - 1; at >= start; at--) {
      tokenEnds[at - start] = isBoundary(at + 1) ? at + 1 : tokenEnds[at + 1 - start];
    }
  }

  /** With {@code whole}, text before and after the pattern counts as a difference. */
  Alignment align(boolean whole) {
    for (int at = start; at <= (whole ? start : end); at++) {
      if (at == start || at == end || (text[at] & 0xC0) != 0x80) {
        reach(cell(0, at, false), isBoundary(at) ? 0 : 1, -1);
      }
    }
    for (int from = 0; from < costs.length; from++) {
      if (costs[from] != UNREACHED) {
        stepFrom(from);
      }
    }
    int best = cell(atoms.size(), whole ? end : start, false);
    for (int last = best + 1; last < costs.length; last++) {
      best = costs[last] < costs[best] ? last : best;
    }
    return trace(best);
  }

  private void stepFrom(int from) {
    int index = atomOf(from);
    int at = offsetOf(from);
    int differing = costs[from] + (from % 2 == 0 ? OPENING_COST : 0);
    if (at < end) {
      int extra = Ascii.isBlank(text[at]) ? EXTRA_BLANK_COST : EXTRA_TOKEN_COST;
      reach(cell(index, tokenEnds[at - start], true), differing + extra, from);
    }
    if (index == atoms.size()) {
      return;
    }
    Atom atom = atoms.get(index);
    reach(cell(index + 1, at, true), differing + atom.weight(), from);
    if (atom instanceof Atom.Token token) {
      matchToken(token, from);
      replaceToken(token, from, differing);
    } else if (atom instanceof Atom.LoneOption) {
      replaceOption(atom, from, differing);
    } else {
      if (atom instanceof Atom.Wildcard wildcard) {
        matchWildcard(wildcard, from);
      } else if (atom instanceof Atom.Value value && isAt(value.text(), at)) {
        reach(cell(index + 1, at + value.text().length, false), costs[from], from);
      }
      replaceBlock(atom, from, differing);
    }
  }

  /** A word may be a part of a longer one only where the pattern has no text beside it. */
  private void matchToken(Atom.Token token, int from) {
    int index = atomOf(from);
    int at = offsetOf(from);
    int after = at + token.text().length;
    if (isAt(token.text(), at)
        && (isBoundary(at) || !isToken(index - 1))
        && (isBoundary(after) || (!isToken(index + 1) && maySplitWord(from)))) {
      reach(cell(index + 1, after, false), costs[from], from);
    }
  }

  /**
   * A difference never ends inside a word of a path, where a random name could start with anything.
   */
  private boolean maySplitWord(int from) {
    return from % 2 == 0 || !inPath[offsetOf(from) - start];
  }

  private void replaceToken(Atom.Token token, int from, int cost) {
    int index = atomOf(from);
    int at = offsetOf(from);
    boolean afterBlock = index > 0 && !isToken(index - 1);
    if (at == end
        || token.isWord() != Ascii.isNamePart(text[at])
        || !(isBoundary(at) || afterBlock)) {
      return;
    }
    int last = tokenEnds[at - start];
    if (!token.isWord()) {
      reach(cell(index + 1, last, true), cost + token.weight() - 1, from);
      return;
    }
    boolean beforeBlock =
        index + 1 < atoms.size()
            && !isToken(index + 1)
            && last - at <= LONGEST_VALUE
            && maySplitWord(from);
    for (int after = beforeBlock ? at + 1 : last; after <= last; after++) {
      int percent = 90 - 7 * Words.likeness(token.text(), text, at, after) / 10;
      reach(cell(index + 1, after, true), cost + token.weight() * percent / 100, from);
    }
  }

  /** Between other parts of the pattern, the input's option is what stands in its place. */
  private void replaceOption(Atom option, int from, int cost) {
    int index = atomOf(from);
    int at = offsetOf(from);
    int name = at < end && text[at] == '"' ? at + 1 : at;
    if (index > 0 && index + 1 < atoms.size() && name < end && text[name] == '-') {
      reach(
          cell(index + 1, Ascii.find(text, at, end, ' '), true), cost + option.weight() - 1, from);
    }
  }

  /** Puts any text without a blank or a quote in the place of a value or a wildcard. */
  private void replaceBlock(Atom atom, int from, int cost) {
    int at = offsetOf(from);
    if (at < end && text[at] == '"' && atom.written().indexOf('"') >= 0) {
      int close = Ascii.find(text, at + 1, Math.min(end, at + LONGEST_VALUE), '"');
      if (close < end && text[close] == '"') {
        reach(cell(atomOf(from) + 1, close + 1, true), cost + atom.weight() / 2, from);
      }
    }
    boolean takesOption = at < end && text[at] == '-' && atom instanceof Atom.Wildcard;
    int after = at;
    while (after < end
        && after - at < LONGEST_VALUE
        && !Ascii.isBlank(text[after])
        && text[after] != '"') {
      after = tokenEnds[after - start];
      int likeness = atom instanceof Atom.Value v ? Words.likeness(v.text(), text, at, after) : 0;
      int percent =
          (takesOption ? 160 : 70) - likeness / 2 + (Ascii.isNamePart(text[after - 1]) ? 0 : 10);
      reach(cell(atomOf(from) + 1, after, true), cost + atom.weight() * percent / 100, from);
    }
  }

  private void matchWildcard(Atom.Wildcard wildcard, int from) {
    int index = atomOf(from);
    int at = offsetOf(from);
    // A run that has come this far at no greater cost has also been wherever this one could go.
    boolean covered = wildcard.run() && costs[cell(index + 1, at, false)] <= costs[from];
    if (covered
        || (wildcard.open() && tried[index] <= costs[from])
        || (wildcardBytes > WILDCARD_BYTES && !wildcard.run())
        || (wildcard.startsLine() && !(startsLine && at == start))
        || (wildcard.endsLine() && !endsLine)) {
      return;
    }
    tried[index] = costs[from];
    Match longest = wildcard.leading().search(text, at, end);
    if (longest == null) {
      return;
    }
    wildcardBytes += longest.end() - at;
    for (int after = wildcard.endsLine() ? end : at; after <= longest.end(); after++) {
      int to = cell(index + 1, after, false);
      if (costs[from] < costs[to]
          && (after == longest.end() || matchesExactly(wildcard, index, at, after))) {
        reach(to, costs[from], from);
      }
    }
  }

  private boolean matchesExactly(Atom.Wildcard wildcard, int index, int at, int after) {
    if (wildcard.run() && after > at) {
      return true;
    }
    if (after > at
        && (wildcardBytes > WILDCARD_BYTES
            || !(isBoundary(after) || isBeforeToken(index, after)))) {
      return false;
    }
    wildcardBytes += after - at;
    return wildcard.whole().search(text, at, after) != null;
  }

  /** Whether the atom after this one is plain text that stands at the offset. */
  private boolean isBeforeToken(int index, int at) {
    return index + 1 < atoms.size()
        && atoms.get(index + 1) instanceof Atom.Token next
        && isAt(next.text(), at);
  }

  private Alignment trace(int last) {
    List<Alignment.Step> steps = new ArrayList<>();
    int to = last;
    for (; origins[to] >= 0; to = origins[to]) {
      int from = origins[to];
      Atom atom = atomOf(from) == atomOf(to) ? null : atoms.get(atomOf(from));
      Range range = new Range(offsetOf(from), offsetOf(to));
      // It can be cheaper to replace a token by itself than to end a difference and open another.
      boolean same =
          to % 2 == 0
              || (atom instanceof Atom.Token token
                  && token.text().length == range.end() - range.start()
                  && isAt(token.text(), range.start()));
      steps.add(new Alignment.Step(atom, range, same));
    }
    Collections.reverse(steps);
    return new Alignment(steps, new Range(offsetOf(to), offsetOf(last)), costs[last]);
  }

  private void reach(int to, int cost, int from) {
    if (cost < costs[to]) {
      costs[to] = cost;
      origins[to] = from;
    }
  }

  private boolean isAt(byte[] wanted, int at) {
    int after = at + wanted.length;
    if (after > end) {
      return false;
    }
    if (wanted.length == 0) {
      return true;
    }
    return ignoreCase
        ? Bytes.indexOf(text, at, after, wanted, 0, wanted.length, true) == at
        : text[at] == wanted[0] && Arrays.equals(wanted, 0, wanted.length, text, at, after);
  }

  private boolean isToken(int index) {
    return index >= 0 && index < atoms.size() && atoms.get(index) instanceof Atom.Token;
  }

  private boolean isBoundary(int at) {
    return at == start || at == end || Words.isBoundary(text, at);
  }

  private int cell(int atomsUsed, int at, boolean differing) {
    int place = atomsUsed * width + (at - start);
    return 2 * place + (differing ? 1 : 0);
  }

  private int atomOf(int cell) {
    return cell / 2 / width;
  }

  private int offsetOf(int cell) {
    return start + (cell / 2) % width;
  }
}
