package dev.jlit.filecheck.diagnose;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jlit.filecheck.match.Finding.Substitution;
import dev.jlit.filecheck.regex.Fragment;
import dev.jlit.filecheck.regex.FragmentCache;
import dev.jlit.filecheck.regex.Match;
import dev.jlit.filecheck.regex.Regex;
import dev.jlit.filecheck.regex.RegexSyntaxException;
import dev.jlit.filecheck.syntax.Directive;
import dev.jlit.filecheck.syntax.Directive.Anchors;
import dev.jlit.filecheck.syntax.Part;
import dev.jlit.filecheck.text.Ascii;
import dev.jlit.filecheck.text.Range;
import dev.jlit.filecheck.text.Source;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A directive's pattern with its variables' values fixed, to be searched for again or split up. */
final class FixedPattern {
  private final Directive directive;
  private final boolean ignoreCase;
  private final FragmentCache fragments = new FragmentCache();

  /** By the index of the part; null where it is no substitution, or its value is not known. */
  private final byte[] @Nullable [] values;

  /** A variable that has no entry in {@code substitutions} matches anything. */
  FixedPattern(Directive directive, List<Substitution> substitutions, boolean ignoreCase) {
    this.directive = directive;
    this.ignoreCase = ignoreCase;
    Part[] parts = directive.parts();
    values = new byte[parts.length][];
    int next = 0;
    for (int i = 0; i < parts.length && next < substitutions.size(); i++) {
      if (parts[i].isSubstitution()) {
        values[i] = substitutions.get(next++).value();
      }
    }
  }

  /** The first match in a range, as the verifier would find it. */
  @Nullable Range find(Source input, int from, int to) {
    return find(input, from, to, ignoreCase, directive.anchors());
  }

  @Nullable Range find(Source input, int from, int to, boolean anyCase, Anchors anchors) {
    if (from > to || directive.parts().length == 0) {
      return null;
    }
    Regex.Builder regex = Regex.builder(anyCase);
    if (anchors != Anchors.NONE) {
      regex.fragment(fragment(anchors == Anchors.PADDED_LINE ? "^ *" : "^"));
    }
    for (int i = 0; i < values.length; i++) {
      append(regex, i);
    }
    if (anchors != Anchors.NONE) {
      regex.fragment(fragment(anchors == Anchors.PADDED_LINE ? " *$" : "$"));
    }
    Match match = regex.build().search(input.haystack(), from, to);
    return match == null ? null : new Range(match.start(), match.end());
  }

  private void append(Regex.Builder regex, int index) {
    Part part = directive.parts()[index];
    byte[] value = values[index];
    if (part instanceof Part.Text) {
      regex.literal(directive.source().bytes(), part.start(), part.end());
    } else if (part instanceof Part.BackReference reference) {
      regex.backReference(reference.capture());
    } else if (part.defined() != null) {
      regex.capture(value == null ? regexOf(part) : fragment(new String(value, ISO_8859_1)));
    } else if (value != null) {
      regex.literal(value);
    } else {
      regex.fragment(regexOf(part), part instanceof Part.Regex block && block.grouped());
    }
  }

  /** The pattern in order. Together, the atoms' written texts are all of it. */
  List<Atom> atoms() {
    List<Atom> atoms = new ArrayList<>();
    Source source = directive.source();
    int at = directive.start();
    for (int i = 0; i < values.length; i++) {
      Part part = directive.parts()[i];
      if (part instanceof Part.Text) {
        while (at < part.end()) {
          int end = Words.end(source.bytes(), at, part.end());
          atoms.add(
              new Atom.Token(source.text(at, end), Arrays.copyOfRange(source.bytes(), at, end)));
          at = end;
        }
      } else {
        int end = part.end() + "]]".length();
        byte[] value = values[i];
        String written = source.text(at, end);
        atoms.add(value == null ? wildcard(written, part) : new Atom.Value(written, value));
        at = end;
      }
    }
    return atoms;
  }

  private Atom wildcard(String written, Part part) {
    Fragment body = regexOf(part);
    String source = body.source();
    // A numbered back-reference means nothing apart from the rest of its pattern.
    Fragment alone = refersBack(source) ? fragment(".*") : body;
    Regex.Builder regex = Regex.builder(ignoreCase);
    regex.fragment(fragment("^"));
    regex.fragment(alone);
    Regex leading = regex.build();
    regex.fragment(fragment("$"));
    boolean single = source.indexOf('|') < 0;
    return new Atom.Wildcard(
        written,
        part,
        leading,
        regex.build(),
        single && alone.source().startsWith(".*"),
        isRun(alone.source()),
        single && source.startsWith("^"),
        single && source.endsWith("$") && !source.endsWith("\\$"));
  }

  /** Knows the commonest spellings, such as {@code .*} and {@code [^"]+}. */
  private static boolean isRun(String regex) {
    int last = regex.length() - 1;
    boolean set = regex.startsWith("[") && regex.indexOf(']') == last - 1;
    return (regex.endsWith("*") || regex.endsWith("+"))
        && (set || (last == 1 && regex.charAt(0) == '.'));
  }

  private static boolean refersBack(String regex) {
    for (int at = regex.indexOf('\\'); at >= 0; at = regex.indexOf('\\', at + 2)) {
      if (at + 1 < regex.length() && Ascii.isDigit(regex.charAt(at + 1))) {
        return true;
      }
    }
    return false;
  }

  /** What a part that has no value can match. */
  private Fragment regexOf(Part part) {
    if (part instanceof Part.Regex block) {
      return block.fragment();
    } else if (part instanceof Part.Capture capture) {
      return capture.fragment();
    } else if (part instanceof Part.Numeric numeric && numeric.wildcard() != null) {
      return numeric.wildcard();
    } else if (part instanceof Part.BackReference reference) {
      int number = 0;
      for (Part earlier : directive.parts()) {
        if (earlier.defined() != null && number++ == reference.capture()) {
          return regexOf(earlier);
        }
      }
    }
    return fragment(".*");
  }

  private Fragment fragment(String regex) {
    try {
      return fragments.parse(regex);
    } catch (RegexSyntaxException e) {
      throw new IllegalStateException("a regex of our own, or a number, is malformed: " + regex, e);
    }
  }
}
