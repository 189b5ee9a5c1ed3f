package dev.jlit.filecheck.syntax;

import dev.jlit.filecheck.regex.Fragment;
import dev.jlit.filecheck.regex.FragmentCache;
import dev.jlit.filecheck.regex.RegexLimitException;
import dev.jlit.filecheck.regex.RegexSyntaxException;
import dev.jlit.filecheck.text.Ascii;
import dev.jlit.filecheck.text.Source;
import java.util.Arrays;

/** Splits the patterns of one source into text, regexes and blocks in double brackets. */
final class PatternParser {
  private static final String MATCHES_EMPTY = "()";

  /** Bounds the work for one pattern, some of which is quadratic in its parts. */
  private static final int MAX_PARTS = 20_000;

  private final Source source;
  private final byte[] text;
  private final Symbols symbols;
  private final FragmentCache fragments = new FragmentCache();

  private Part[] parts = new Part[16];
  private int size;
  private int line;

  PatternParser(Source source, Symbols symbols) {
    this.source = source;
    this.text = source.bytes();
    this.symbols = symbols;
  }

  /** The line is 0 for a pattern from the command line. */
  Part[] parse(int start, int end, int line) throws CheckSyntaxException {
    this.line = line;
    size = 0;
    int at = start;
    while (at < end) {
      if (size == MAX_PARTS) {
        throw CheckSyntaxException.limit(
            source, at, "pattern has more than " + MAX_PARTS + " parts");
      }
      if (isPair(at, end, '{')) {
        at = parseRegex(at, end);
      } else if (isPair(at, end, '[') && !isPair(at + 1, end, '[')) {
        at = parseBlock(at, end);
      } else {
        at = parseText(at, end);
      }
    }
    Part[] copy = new Part[size];
    System.arraycopy(parts, 0, copy, 0, size);
    return copy;
  }

  private void add(Part part) {
    if (size == parts.length) {
      parts = Arrays.copyOf(parts, 2 * size);
    }
    parts[size++] = part;
  }

  private int parseText(int start, int end) {
    int at = start + 1;
    // A bracket differs from a brace in one bit.
    while (at < end && !((text[at] | ('[' ^ '{')) == '{' && isPair(at, end, text[at]))) {
      at++;
    }
    add(new Part.Text(start, at));
    return at;
  }

  private int parseRegex(int open, int end) throws CheckSyntaxException {
    int start = open + 2;
    int close = start;
    while (!isPair(close, end, '}')) {
      if (close++ == end) {
        throw CheckSyntaxException.at(source, open, "found start of regex string with no end '}}'");
      }
    }
    boolean grouped = Ascii.find(text, start, end, '|') < end;
    add(new Part.Regex(start, close, fragment(start, close), grouped));
    return close + 2;
  }

  private int parseBlock(int open, int end) throws CheckSyntaxException {
    int start = open + 2;
    int close = endOfBlock(open, end);
    add(text[start] == '#' ? numericBlock(start + 1, close) : stringBlock(start, close));
    return close + 2;
  }

  /** The offset of the closing brackets; those that a regex opens or escapes do not count. */
  private int endOfBlock(int open, int end) throws CheckSyntaxException {
    int depth = 0;
    for (int at = open + 2; at < end; at++) {
      byte c = text[at];
      if (c == '\\') {
        at++;
      } else if (c == '[') {
        depth++;
      } else if (c == ']' && depth-- == 0) {
        if (isPair(at, end, ']')) {
          return at;
        }
        Fault fault = new Fault("missing closing \"]\" for regex variable", source, at, false);
        throw CheckSyntaxException.withStatusOne(fault);
      }
    }
    throw CheckSyntaxException.at(source, open, "Invalid substitution block, no ]] found");
  }

  private Part stringBlock(int start, int end) throws CheckSyntaxException {
    int colon = start;
    for (; colon < end && text[colon] != ':'; colon++) {
      if (Ascii.isBlank(text[colon])) {
        throw CheckSyntaxException.at(source, colon, "unexpected whitespace");
      }
    }
    boolean plainName = Symbols.endOfName(source, start, end) == colon && text[start] != '@';
    if (colon < end) {
      if (!plainName) {
        throw CheckSyntaxException.at(source, start, "invalid name in string variable definition");
      }
      return capture(start, colon, end);
    }
    if (text[start] == '@') {
      Expression offset = new ExpressionParser(source, start, end, line, symbols).parseLineOffset();
      return new Part.Numeric(start, end, NumberFormat.UNSIGNED, null, offset, null);
    }
    if (!plainName) {
      throw CheckSyntaxException.at(source, start, "invalid name in string variable use");
    }
    Variable variable = symbols.useString(source, start, end);
    for (int i = size - 1; i >= 0; i--) {
      if (parts[i] instanceof Part.Capture capture
          && capture.defined().index() == variable.index()) {
        return new Part.BackReference(start, end, capturesBefore(i));
      }
    }
    return new Part.Use(start, end, variable);
  }

  private int capturesBefore(int part) {
    int count = 0;
    for (int i = 0; i < part; i++) {
      count += parts[i].defined() == null ? 0 : 1;
    }
    return count;
  }

  private Part capture(int start, int colon, int end) throws CheckSyntaxException {
    Variable variable = symbols.defineString(source, start, colon);
    if (variable == null) {
      String name = source.text(start, colon);
      throw CheckSyntaxException.at(
          source, start, "numeric variable with name '" + name + "' already exists");
    }
    Fragment regex = colon + 1 == end ? fragment(MATCHES_EMPTY, end) : fragment(colon + 1, end);
    return new Part.Capture(start, end, variable, regex);
  }

  private Part numericBlock(int start, int end) throws CheckSyntaxException {
    NumericBlock block = NumericBlock.parse(source, start, end, line, symbols);
    Expression expression = block.expression();
    Fragment wildcard = expression == null ? fragment(block.format().regex(), start) : null;
    return new Part.Numeric(start, end, block.format(), block.defined(), expression, wildcard);
  }

  private Fragment fragment(int start, int end) throws CheckSyntaxException {
    try {
      return fragments.parse(text, start, end);
    } catch (RegexSyntaxException e) {
      throw CheckSyntaxException.at(source, start, "invalid regex: " + e.getMessage());
    } catch (RegexLimitException e) {
      throw CheckSyntaxException.limit(source, start, String.valueOf(e.getMessage()));
    }
  }

  /** A regex of our own making, for the block at an offset. */
  private Fragment fragment(String regex, int offset) throws CheckSyntaxException {
    try {
      return fragments.parse(regex);
    } catch (RegexSyntaxException e) {
      throw CheckSyntaxException.limit(source, offset, "invalid regex: " + e.getMessage());
    }
  }

  private boolean isPair(int at, int end, int c) {
    return at + 1 < end && text[at] == c && text[at + 1] == c;
  }
}
