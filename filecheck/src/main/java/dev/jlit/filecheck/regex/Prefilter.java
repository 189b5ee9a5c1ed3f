package dev.jlit.filecheck.regex;

import dev.jlit.filecheck.regex.Node.Literal;
import dev.jlit.filecheck.regex.Node.Mark;
import dev.jlit.filecheck.regex.Node.Run;

/**
 * Skips input in which no match can start, by looking for the longest literal that every match
 * holds. A match starts at or before that literal, and usually on its line.
 */
final class Prefilter {
  private final Search search;
  private byte[] needle;
  private int needleStart;
  private int needleEnd;

  /** The most bytes that a match can have before the needle. */
  private int reach;

  private boolean reachSpansLines;

  /** Where the needle was last found. */
  private int found = -1;

  /** The first start from which a match could reach it. */
  private int earliest;

  Prefilter(Search search) {
    this.search = search;
    needle = search.input;
    Node[] parts = search.regex.parts;
    int chosen = 0;
    for (int i = 0; i < parts.length; i++) {
      if (parts[i] instanceof Literal literal) {
        chosen = offer(literal.bytes(), literal.from(), literal.to()) ? i : chosen;
      }
    }
    reachSpansLines = search.regex.has(Traits.SPANS_LINES);
    for (int i = 0; i < chosen; i++) {
      reach = (int) Math.min((long) reach + longest(parts[i]), Node.UNBOUNDED);
    }
  }

  private boolean offer(byte[] bytes, int from, int to) {
    if (to - from <= needleEnd - needleStart) {
      return false;
    }
    needle = bytes;
    needleStart = from;
    needleEnd = to;
    return true;
  }

  private int longest(Node part) {
    if (part instanceof Mark) {
      return 0;
    } else if (part instanceof Run run) {
      return run.max();
    } else if (part instanceof Literal literal) {
      return measure(literal.bytes(), literal.from(), literal.to());
    }
    return part instanceof Node.Anchor ? 0 : Node.UNBOUNDED;
  }

  private int measure(byte[] bytes, int from, int to) {
    reachSpansLines |= Bytes.indexOf(bytes, from, to, (byte) '\n') >= 0;
    return to - from;
  }

  /** The first offset from {@code at} on where a match could start, or -1. Calls never go back. */
  int firstStart(int at) {
    if (at > search.to) {
      return -1;
    }
    if (at <= found) {
      return Math.max(at, earliest);
    }
    if (needleStart == needleEnd) {
      earliest = at;
      found = search.to;
      return at;
    }
    found =
        search.haystack.indexOf(at, search.to, needle, needleStart, needleEnd, search.ignoreCase);
    if (found < 0) {
      return -1;
    }
    earliest = Math.max(at, found - reach);
    if (!reachSpansLines) {
      earliest =
          Math.max(earliest, Bytes.lastIndexOf(search.input, earliest, found, (byte) '\n') + 1);
    }
    return earliest;
  }
}
