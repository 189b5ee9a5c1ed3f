package dev.jlit.filecheck.regex;

import dev.jlit.filecheck.regex.Node.Anchor;
import dev.jlit.filecheck.regex.Node.CaptureReference;
import dev.jlit.filecheck.regex.Node.Literal;
import dev.jlit.filecheck.regex.Node.Mark;
import dev.jlit.filecheck.regex.Node.Run;
import org.jspecify.annotations.Nullable;

/**
 * Matches a pattern without parentheses or alternatives straight from its parts, by backtracking.
 * That covers nearly every real check and needs no compiling.
 *
 * <p>Each run tries its longest length first, so the first way found to reach the furthest end has
 * the right captures. The steps allowed grow in proportion to the input passed; when they run out,
 * the matcher gives up and leaves the rest to the automaton.
 */
final class DirectMatcher {
  /** About what it costs to build an automaton. */
  private static final int BASE_STEPS = 20_000;

  /** About what a byte costs the automaton, without back-references and with them. */
  private static final int STEPS_PER_BYTE = 4;

  private static final int STEPS_PER_BYTE_WITH_REFERENCES = 256;

  /** So that trying at every byte, for want of a literal, soon hands over to the faster DFA. */
  private static final int STEPS_PER_ATTEMPT = 16;

  private static final int FAILED = -1;

  private final Search search;
  private final byte[] input;
  private final Node[] parts;
  private final int version;
  private final long stepsPerByte;

  /** Where each part starts in the current attempt, and then where the last one ends. */
  private final int[] starts;

  private long steps;
  private long nextPoll = BASE_STEPS;
  private int furthest;
  private int gaveUpAt = -1;

  DirectMatcher(Search search) {
    this.search = search;
    input = search.input;
    parts = search.regex.parts;
    version = ByteSet.version(search.ignoreCase);
    stepsPerByte =
        search.regex.has(Traits.REFERS_BACK) ? STEPS_PER_BYTE_WITH_REFERENCES : STEPS_PER_BYTE;
    starts = new int[parts.length + 1];
  }

  /** The match; or null if there is none, or none before {@link #gaveUpAt}. */
  @Nullable Match find(Prefilter prefilter) {
    int start = prefilter.firstStart(search.from);
    for (; start >= 0; start = prefilter.firstStart(start + 1)) {
      furthest = Math.max(furthest, start);
      steps += STEPS_PER_ATTEMPT;
      Match match = longestAt(start);
      if (outOfSteps()) {
        gaveUpAt = start;
        return null;
      }
      if (match != null) {
        return match;
      }
    }
    return null;
  }

  /** The start that was being tried when the steps ran out, or -1 if they did not. */
  int gaveUpAt() {
    return gaveUpAt;
  }

  private boolean outOfSteps() {
    if (steps > nextPoll) {
      SearchInterruptedException.throwIfInterrupted();
      nextPoll = steps + BASE_STEPS;
    }
    return steps > BASE_STEPS + stepsPerByte * (furthest - search.from);
  }

  private @Nullable Match longestAt(int start) {
    Match best = null;
    starts[0] = start;
    int part = 0;
    do {
      part = advance(part);
      if (part == parts.length && (best == null || starts[part] > best.end())) {
        best = new Match(start, starts[part], captureBounds());
      }
      part = retreat(part);
    } while (part != FAILED && !outOfSteps());
    return best;
  }

  /** Matches parts from this one on, and returns the first that does not match. */
  private int advance(int first) {
    for (int part = first; part < parts.length; part++) {
      steps++;
      int end = greedyEnd(parts[part], starts[part]);
      if (end == FAILED) {
        return part;
      }
      starts[part + 1] = end;
      furthest = Math.max(furthest, end);
    }
    return parts.length;
  }

  /** Shortens the last run before this part that can be, and returns the part after that run. */
  private int retreat(int failed) {
    for (int part = failed - 1; part >= 0; part--) {
      if (parts[part] instanceof Run run && shorten(part, starts[part] + run.min())) {
        return part + 1;
      }
    }
    return FAILED;
  }

  private boolean shorten(int run, int earliest) {
    int next = run + 1;
    while (next < parts.length && parts[next] instanceof Mark) {
      next++;
    }
    if (next == parts.length) {
      return false;
    }
    int end = starts[run + 1] - 1;
    if (parts[next] instanceof Literal literal) {
      end = lastLikelyStart(literal, earliest, end);
    }
    starts[run + 1] = end;
    return end >= earliest;
  }

  /** Looks at both ends of the literal, since its first byte is so often a space. */
  private int lastLikelyStart(Literal literal, int earliest, int latest) {
    byte[] bytes = input;
    int span = literal.length() - 1;
    int first = literal.bytes()[literal.from()] | Bytes.CASE_BIT;
    int last = literal.bytes()[literal.from() + span] | Bytes.CASE_BIT;
    int at = Math.min(latest, search.to - 1 - span);
    while (at >= earliest
        && ((bytes[at + span] | Bytes.CASE_BIT) != last || (bytes[at] | Bytes.CASE_BIT) != first)) {
      at--;
    }
    return at;
  }

  private int greedyEnd(Node part, int at) {
    if (part instanceof Literal literal) {
      return textEnd(at, literal.bytes(), literal.from(), literal.length(), search.ignoreCase);
    } else if (part instanceof Mark) {
      return at;
    } else if (part instanceof Run run) {
      int end = run.set().skip(input, at, at + Math.min(run.max(), search.to - at), version);
      steps += (end - at) / 2;
      return end - at < run.min() ? FAILED : end;
    } else if (part instanceof Anchor anchor) {
      return anchor.holds(search.before(at), search.after(at)) ? at : FAILED;
    }
    int open = 2 * ((CaptureReference) part).capture();
    int from = markedOffset(open);
    return textEnd(at, input, from, markedOffset(open + 1) - from, false);
  }

  private int textEnd(int at, byte[] text, int from, int length, boolean ignoreCase) {
    if (length > search.to - at) {
      return FAILED;
    }
    int common = Bytes.commonPrefix(input, at, text, from, length, ignoreCase);
    steps += common / 2;
    return common < length ? FAILED : at + length;
  }

  /** Where the mark with this ordinal lies in the current attempt. */
  private int markedOffset(int mark) {
    int part = -1;
    for (int left = mark; left >= 0; steps++) {
      left -= parts[++part] instanceof Mark ? 1 : 0;
    }
    return starts[part];
  }

  private int[] captureBounds() {
    int[] bounds = new int[2 * search.regex.captures];
    for (int part = 0, mark = 0; mark < bounds.length; part++) {
      if (parts[part] instanceof Mark) {
        bounds[mark++] = starts[part];
      }
    }
    return bounds;
  }
}
