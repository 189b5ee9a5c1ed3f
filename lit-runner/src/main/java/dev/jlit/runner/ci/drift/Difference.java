package dev.jlit.runner.ci.drift;

import dev.jlit.runner.result.ToolchainDiff.Hunk;
import java.util.List;
import java.util.regex.Pattern;

/**
 * One way in which a command differs between two toolchains.
 *
 * @param family the same for differences that differ only in a value
 * @param hunks the lines of both sides that show it
 * @param isVague whether the text alone does not say what changed
 * @param size how large it is, beside the others of its family
 */
record Difference(
    String subject, String family, String text, List<Hunk> hunks, boolean isVague, double size) {
  static final String ARROW = " -> ";

  /** One that has no lines to show. */
  Difference(String subject, String family, String text) {
    this(subject, family, text, List.of(), false, 0);
  }

  /** One thing has become another. */
  static Difference of(String subject, String family, String text, String before, String after) {
    return new Difference(
        subject, family, text, Hunks.excerpt(List.of(Hunk.of(before, after))), false, 0);
  }

  /** One thing has come or gone; the sign is {@code "+ "} or {@code "- "}. */
  static Difference alone(String subject, String family, String sign, String thing) {
    return new Difference(subject, family, sign + thing, Hunks.alone(sign, thing), false, 0);
  }

  /** {@code a -> b}, with dots for the pieces at either end that the two share. */
  static String change(String before, String after) {
    Edit edit = Edit.of(before, after);
    String head = edit.head().isEmpty() ? "" : "...";
    String tail = edit.tail().isEmpty() ? "" : "...";
    return head + edit.before() + tail + ARROW + head + edit.after() + tail;
  }

  /** Two texts as what they share at each end, and the words or folders between that differ. */
  record Edit(String head, String before, String after, String tail) {
    private static final Pattern BOUNDARY = Pattern.compile("(?<=[,/ =])|(?=[,/ ])");
    private static final Pattern DASH = Pattern.compile("(?=-)");

    static Edit of(String before, String after) {
      return of(before, after, BOUNDARY);
    }

    /** The same for names such as triples, whose parts are joined by dashes. */
    static Edit ofName(String before, String after) {
      return of(before, after, DASH);
    }

    private static Edit of(String before, String after, Pattern boundary) {
      List<String> old = List.of(boundary.split(before, -1));
      List<String> now = List.of(boundary.split(after, -1));
      int most = Math.min(old.size(), now.size()) - 1;
      int head = 0;
      while (head < most && old.get(head).equals(now.get(head))) {
        head++;
      }
      int tail = 0;
      while (head + tail < most
          && old.get(old.size() - 1 - tail).equals(now.get(now.size() - 1 - tail))) {
        tail++;
      }
      return new Edit(
          String.join("", old.subList(0, head)),
          String.join("", old.subList(head, old.size() - tail)),
          String.join("", now.subList(head, now.size() - tail)),
          String.join("", old.subList(old.size() - tail, old.size())));
    }

    /** Such as {@code up to version {12.5 -> 12.9} only}. */
    String inContext() {
      return head + "{" + before + ARROW + after + "}" + tail;
    }
  }
}
