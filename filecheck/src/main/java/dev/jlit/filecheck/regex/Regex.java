package dev.jlit.filecheck.regex;

import dev.jlit.filecheck.regex.Node.CaptureReference;
import dev.jlit.filecheck.regex.Node.Group;
import dev.jlit.filecheck.regex.Node.Literal;
import dev.jlit.filecheck.regex.Node.Mark;
import dev.jlit.filecheck.regex.Node.Numbered;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A whole pattern: a sequence of literals, fragments, captures and back-references. Building one
 * only lists its parts, since most are searched for once. Threads may share it.
 */
public final class Regex {
  final Node[] parts;
  final int captures;
  final boolean ignoreCase;

  /** Has bit N set if group N of the whole pattern is a capture, for the N that can be named. */
  final int captureNumbers;

  private final int traits;

  private Regex(Builder builder) {
    parts = new Node[builder.size]; // Arrays.copyOf is slow until it is fully optimised.
    System.arraycopy(builder.parts, 0, parts, 0, parts.length);
    captures = builder.captures;
    ignoreCase = builder.ignoreCase;
    captureNumbers = builder.captureNumbers;
    traits = builder.traits;
  }

  /** Starts a pattern. Back-references compare exactly even when case is ignored, as in LLVM. */
  public static Builder builder(boolean ignoreCase) {
    return new Builder(ignoreCase);
  }

  /**
   * Finds the leftmost match in a range, and of those the longest. The ends of the range count as
   * the start and the end of a line, and nothing outside it is read.
   *
   * @return null if there is no match
   * @throws RegexLimitException if the pattern is too large or its back-references too costly
   * @throws SearchInterruptedException if the thread is interrupted during a long search
   */
  public @Nullable Match search(Haystack input, int from, int to) {
    Objects.checkFromToIndex(from, to, input.bytes.length);
    return new Search(this, input, from, to).run();
  }

  /** The same in a text that is not worth an index. */
  public @Nullable Match search(byte[] input, int from, int to) {
    return search(new Haystack(input, input.length), from, to);
  }

  boolean has(int trait) {
    return (traits & trait) != 0;
  }

  /** Lists the parts of a pattern from left to right. */
  public static final class Builder {
    private final boolean ignoreCase;
    private Node[] parts = new Node[12];
    private int size;
    private int captures;
    private int captureNumbers;
    private int traits;
    private boolean capturesAnchor;

    /** The parentheses so far in the regex that LLVM would assemble from these parts. */
    private int groups;

    private Builder(boolean ignoreCase) {
      this.ignoreCase = ignoreCase;
    }

    /** Adds plain bytes. The array is not copied, and must not change. */
    public void literal(byte[] bytes) {
      literal(bytes, 0, bytes.length);
    }

    /** Adds a range of plain bytes. The array is not copied, and must not change. */
    public void literal(byte[] bytes, int from, int to) {
      Objects.checkFromToIndex(from, to, bytes.length);
      if (from < to) {
        add(new Literal(bytes, from, to));
      }
    }

    /** Adds a regex that counts as a group only if it contains a bar. */
    public void fragment(Fragment fragment) {
      fragment(fragment, false);
    }

    /**
     * Adds a regex, as {@code {{...}}} does. As in LLVM, a {@code \1} in it counts the groups of
     * the whole pattern, among them each capture and each grouped fragment.
     *
     * @param grouped whether it counts as a group even if it contains no bar
     */
    public void fragment(Fragment fragment, boolean grouped) {
      if (grouped || fragment.hasBar) {
        groups++;
        // Within the fragment's own numbering these parentheses come just before group 0.
        add(new Numbered(new Group(fragment.root, -1), groups + 1));
        groups += fragment.groups;
        traits |= fragment.traits | Traits.NEEDS_AUTOMATON;
      } else {
        addItems(fragment);
      }
    }

    /** Adds a regex whose bounds a match reports, and returns its number, counted from 0. */
    public int capture(Fragment fragment) {
      groups++;
      captureNumbers |= groups <= Groups.MAX_NUMBER ? 1 << groups : 0;
      add(Mark.OPEN);
      addItems(fragment);
      add(Mark.CLOSE);
      capturesAnchor |= (fragment.traits & Traits.ANCHORED) != 0;
      return captures++;
    }

    /** Adds the text that an earlier capture took. */
    public void backReference(int capture) {
      add(new CaptureReference(Objects.checkIndex(capture, captures)));
      // A capture's anchors must hold again at the reference, which only the automaton checks.
      traits |= Traits.REFERS_BACK | (capturesAnchor ? Traits.NEEDS_AUTOMATON : 0);
    }

    /** The pattern made of the parts so far. */
    public Regex build() {
      return new Regex(this);
    }

    private void addItems(Fragment fragment) {
      for (Node item : fragment.items) {
        boolean mayHoldGroups = fragment.groups > 0 && !(item instanceof Literal);
        add(mayHoldGroups ? new Numbered(item, groups + 1) : item);
      }
      groups += fragment.groups;
      traits |= fragment.traits;
    }

    private void add(Node part) {
      if (size == parts.length) {
        parts = Arrays.copyOf(parts, 2 * size);
      }
      parts[size++] = part;
    }
  }
}
