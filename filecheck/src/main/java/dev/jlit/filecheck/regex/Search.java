package dev.jlit.filecheck.regex;

import dev.jlit.filecheck.regex.Node.Anchor;
import org.jspecify.annotations.Nullable;

/** One search: what is sought where, and which matchers do the work, cheapest first. */
final class Search {
  final Regex regex;
  final Haystack haystack;
  final byte[] input;
  final int from;
  final int to;
  final boolean ignoreCase;

  Search(Regex regex, Haystack haystack, int from, int to) {
    this.regex = regex;
    this.haystack = haystack;
    this.input = haystack.bytes;
    this.from = from;
    this.to = to;
    this.ignoreCase = regex.ignoreCase;
  }

  @Nullable Match run() {
    Prefilter prefilter = new Prefilter(this);
    int start;
    if (regex.has(Traits.NEEDS_AUTOMATON)) {
      start = prefilter.firstStart(from);
    } else {
      DirectMatcher direct = new DirectMatcher(this);
      Match match = direct.find(prefilter);
      if (match != null) {
        return match;
      }
      start = direct.gaveUpAt();
    }
    long steps = Limits.BASE_STEPS + Limits.STEPS_PER_BYTE * (to - from);
    return start < 0 ? null : new Automaton(this, prefilter, steps).find(start);
  }

  byte before(int at) {
    return Anchor.before(input, from, at);
  }

  byte after(int at) {
    return Anchor.after(input, at, to);
  }
}
