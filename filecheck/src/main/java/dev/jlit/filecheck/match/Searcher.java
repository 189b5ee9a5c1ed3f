package dev.jlit.filecheck.match;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jlit.filecheck.match.Finding.Capture;
import dev.jlit.filecheck.regex.Bytes;
import dev.jlit.filecheck.regex.Fragment;
import dev.jlit.filecheck.regex.FragmentCache;
import dev.jlit.filecheck.regex.Haystack;
import dev.jlit.filecheck.regex.Match;
import dev.jlit.filecheck.regex.Regex;
import dev.jlit.filecheck.regex.RegexLimitException;
import dev.jlit.filecheck.regex.RegexSyntaxException;
import dev.jlit.filecheck.regex.SearchInterruptedException;
import dev.jlit.filecheck.syntax.Directive;
import dev.jlit.filecheck.syntax.Directive.Anchors;
import dev.jlit.filecheck.syntax.Kind;
import dev.jlit.filecheck.syntax.NumberFormat;
import dev.jlit.filecheck.syntax.Part;
import dev.jlit.filecheck.syntax.Variable;
import dev.jlit.filecheck.text.Range;
import dev.jlit.filecheck.text.Source;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Searches a range of the input for one directive's pattern, and gives its captures to their
 * variables. The accessors describe the last search.
 */
final class Searcher {

  private final byte[] input;
  private final Haystack haystack;
  private final Variables variables;
  private final boolean ignoreCase;
  private final FragmentCache fragments = new FragmentCache();

  private int from;
  private int to;
  private int matchStart;
  private int matchEnd;
  private boolean invalid;
  private @Nullable Match match;

  Searcher(Source input, Variables variables, boolean ignoreCase) {
    this.input = input.bytes();
    this.haystack = input.haystack();
    this.variables = variables;
    this.ignoreCase = ignoreCase;
  }

  /** Returns whether the pattern is in the range. */
  boolean find(Directive directive, int start, int end) throws AbandonedException {
    from = start;
    to = end;
    invalid = false;
    match = null;
    try {
      SearchInterruptedException.throwIfInterrupted();
      if (directive.isPlainText()) {
        return findText(directive);
      } else if (directive.kind() == Kind.END) {
        return matchedAt(end, 0);
      }
      return directive.kind() == Kind.EMPTY ? findEmptyLine() : findRegex(directive);
    } catch (RegexLimitException | RegexSyntaxException | SearchInterruptedException e) {
      throw new AbandonedException(directive, String.valueOf(e.getMessage()));
    }
  }

  Range searched() {
    return new Range(from, to);
  }

  int matchStart() {
    return matchStart;
  }

  int matchEnd() {
    return matchEnd;
  }

  /** Whether there was no search at all, since a substitution had no value. */
  boolean wasInvalid() {
    return invalid;
  }

  /** What the match gave to each variable: by place, then strings before numbers, then by name. */
  List<Capture> captures(Directive directive) {
    Map<String, Capture> strings = new TreeMap<>();
    Map<String, Capture> numbers = new TreeMap<>();
    int index = 0;
    for (Part part : directive.parts()) {
      Variable variable = part.defined();
      if (variable != null && match != null) {
        Capture capture =
            new Capture(variable.name(), new Range(match.start(index), match.end(index)));
        (part instanceof Part.Capture ? strings : numbers).put(variable.name(), capture);
        index++;
      }
    }
    List<Capture> captures = new ArrayList<>(strings.values());
    captures.addAll(numbers.values());
    Collections.sort(captures);
    return captures;
  }

  /**
   * A text that is equal for directives that now match alike, whatever they call their variables;
   * null if a match could change what the directive matches next.
   */
  @Nullable String identity(Directive directive) {
    StringBuilder identity = new StringBuilder(directive.anchors().name());
    byte[] source = directive.source().bytes();
    for (Part part : directive.parts()) {
      String text;
      if (part.isSubstitution()) {
        byte[] value = variables.valueOf(part);
        if (value == null || mayRedefine(directive, part)) {
          return null;
        }
        text = "=" + new String(value, ISO_8859_1);
      } else if (part instanceof Part.Capture capture) {
        text = ":" + capture.fragment().source();
      } else if (part instanceof Part.Numeric numeric && numeric.wildcard() != null) {
        text = (part.defined() == null ? "#" : ":") + numeric.wildcard().source();
      } else if (part instanceof Part.BackReference reference) {
        text = "\\" + reference.capture();
      } else {
        char sort = part instanceof Part.Regex block ? (block.grouped() ? '(' : '{') : '=';
        text = sort + new String(source, part.start(), part.end() - part.start(), ISO_8859_1);
      }
      identity.append(text.length()).append(text);
    }
    return identity.toString();
  }

  private static boolean mayRedefine(Directive directive, Part used) {
    for (Part part : directive.parts()) {
      Variable defined = part.defined();
      if (defined != null
          && (used instanceof Part.Use use
              ? use.variable().index() == defined.index()
              : part instanceof Part.Numeric)) {
        return true;
      }
    }
    return false;
  }

  private boolean findText(Directive directive) {
    Part.Text text = (Part.Text) directive.parts()[0];
    byte[] source = directive.source().bytes();
    int at = haystack.indexOf(from, to, source, text.start(), text.end(), ignoreCase);
    return at >= 0 && matchedAt(at, text.end() - text.start());
  }

  /** The end of the range counts as the end of a line. */
  private boolean findEmptyLine() {
    int at = from;
    do {
      at = Bytes.indexOf(input, at, to, (byte) '\n') + 1;
    } while (at > 0 && at < to && input[at] != '\n');
    return at > 0 && matchedAt(at, 0);
  }

  private boolean findRegex(Directive directive) throws RegexSyntaxException, AbandonedException {
    Regex.Builder regex = Regex.builder(ignoreCase);
    Anchors anchors = directive.anchors();
    if (anchors != Anchors.NONE) {
      regex.fragment(fragments.parse(anchors == Anchors.PADDED_LINE ? "^ *" : "^"));
    }
    boolean empty = anchors == Anchors.NONE;
    for (Part part : directive.parts()) {
      empty &= !add(regex, part, directive.source().bytes());
    }
    if (anchors != Anchors.NONE) {
      regex.fragment(fragments.parse(anchors == Anchors.PADDED_LINE ? " *$" : "$"));
    }
    // As in LLVM, a pattern of nothing but empty variables is found nowhere.
    Match found = invalid || empty ? null : regex.build().search(haystack, from, to);
    if (found == null) {
      return false;
    }
    match = found;
    assignCaptures(directive, found);
    return matchedAt(found.start(), found.end() - found.start());
  }

  /** Returns whether the part added anything. */
  private boolean add(Regex.Builder regex, Part part, byte[] source) throws RegexSyntaxException {
    if (part instanceof Part.Text text) {
      regex.literal(source, text.start(), text.end());
    } else if (part instanceof Part.Capture capture) {
      regex.capture(capture.fragment());
    } else if (part instanceof Part.Regex block) {
      regex.fragment(block.fragment(), block.grouped());
    } else if (part instanceof Part.BackReference reference) {
      regex.backReference(reference.capture());
    } else if (part instanceof Part.Numeric numeric && numeric.wildcard() != null) {
      addNumber(regex, numeric.wildcard(), numeric.defined() != null);
    } else {
      byte[] value = variables.valueOf(part);
      if (value == null) {
        invalid = true;
        value = new byte[] {'0'}; // Keeps later back-references valid until we give up.
      }
      if (part.defined() == null) {
        regex.literal(value);
      } else {
        regex.capture(fragments.parse(value, 0, value.length));
      }
      return value.length > 0;
    }
    return true;
  }

  private static void addNumber(Regex.Builder regex, Fragment wildcard, boolean captured) {
    if (captured) {
      regex.capture(wildcard);
    } else {
      regex.fragment(wildcard);
    }
  }

  private void assignCaptures(Directive directive, Match found) throws AbandonedException {
    int index = 0;
    for (Part part : directive.parts()) {
      if (part instanceof Part.Capture capture) {
        byte[] value = Arrays.copyOfRange(input, found.start(index), found.end(index));
        variables.setString(capture.defined(), value);
        index++;
      } else if (part instanceof Part.Numeric numeric && numeric.defined() != null) {
        int length = found.end(index) - found.start(index);
        if (length > NumberFormat.MAX_DIGITS) {
          throw new AbandonedException(
              directive, "matched a number of more than " + NumberFormat.MAX_DIGITS + " digits");
        }
        String digits = new String(input, found.start(index), length, ISO_8859_1);
        variables.setNumber(numeric.defined(), numeric.format().read(digits));
        index++;
      }
    }
  }

  private boolean matchedAt(int start, int length) {
    matchStart = start;
    matchEnd = start + length;
    return true;
  }
}
