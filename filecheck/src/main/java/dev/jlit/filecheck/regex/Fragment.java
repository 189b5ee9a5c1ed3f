package dev.jlit.filecheck.regex;

import dev.jlit.filecheck.regex.Node.Anchor;
import dev.jlit.filecheck.regex.Node.Literal;
import dev.jlit.filecheck.regex.Node.Run;
import dev.jlit.filecheck.regex.Node.Sequence;
import java.util.List;

/**
 * A parsed POSIX extended regex, such as the inside of {@code {{.*}}}. It is immutable and serves
 * any number of patterns and threads, with or without case. {@link FragmentCache} shares them.
 */
public final class Fragment {
  private final String source;
  final Node root;
  final Node[] items;
  final int groups;
  final int traits;

  /** LLVM puts such a fragment in parentheses, which shifts the numbers of later groups. */
  final boolean hasBar;

  Fragment(String source, Node root, int groups, int parsedTraits) {
    this.source = source;
    this.root = root;
    this.groups = groups;
    hasBar = source.indexOf('|') >= 0;
    items = (root instanceof Sequence s ? s.items() : List.of(root)).toArray(new Node[0]);
    int all = parsedTraits;
    for (Node item : items) {
      if (item instanceof Anchor anchor && !anchor.isAboutWords()) {
        all |= Traits.ANCHORED;
      } else if (!(item instanceof Run || item instanceof Literal)) {
        all |= Traits.NEEDS_AUTOMATON;
      }
    }
    traits = all;
  }

  /**
   * Parses a regex.
   *
   * @param source one character for each byte, as ISO 8859-1 decodes them
   * @throws RegexLimitException if it is too deep or too large
   */
  public static Fragment parse(String source) throws RegexSyntaxException {
    for (int i = 0; i < source.length(); i++) {
      if (source.charAt(i) > 0xff) {
        throw new IllegalArgumentException("not one character for each byte: " + source);
      }
    }
    return RegexParser.parse(source);
  }

  /** The source, with one character for each byte. */
  public String source() {
    return source;
  }

  @Override
  public String toString() {
    return source;
  }
}
