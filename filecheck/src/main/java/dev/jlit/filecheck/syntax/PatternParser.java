package dev.jlit.filecheck.syntax;

import dev.jlit.filecheck.regex.Fragment;
import dev.jlit.filecheck.regex.FragmentCache;
import dev.jlit.filecheck.regex.RegexLimitException;
import dev.jlit.filecheck.regex.RegexSyntaxException;
import dev.jlit.filecheck.text.Ascii;
import dev.jlit.filecheck.text.Source;
import java.util.ArrayList;
import java.util.List;

/** Splits the patterns of one source into text, regexes and blocks in double brackets. */
final class PatternParser {
  private static final String MATCHES_EMPTY = "()";

  /** Bounds the work for one pattern, some of which is quadratic in its parts. */
  private static final int MAX_PARTS = 20_000;

  private final Source source;
  private final byte[] text;
  private final Symbols symbols;
  private final FragmentCache fragments = new FragmentCache();
  private final List<Part> parts = new ArrayList<>();

  /** The variables that the current pattern defines, in its order. */
  private final List<Variable> captured = new ArrayList<>();

  private int line;

  PatternParser(Source source, Symbols symbols) {
    this.source = source;
    this.text = source.bytes();
    this.symbols = symbols;
  }

  /** The line is 0 for a pattern from the command line. */
  List<Part> parse(int start, int end, int line) throws SyntaxException {
    this.line = line;
    parts.clear();
    captured.clear();
    int at = start;
    while (at < end) {
      if (parts.size() == MAX_PARTS) {
        throw SyntaxException.limit(source, at, "pattern has more than " + MAX_PARTS + " parts");
      }
      if (isPair(at, end, '{')) {
        at = parseRegex(at, end);
      } else if (isPair(at, end, '[') && !isPair(at + 1, end, '[')) {
        at = parseBlock(at, end);
      } else {
        at = parseText(at, end);
      }
    }
    return partsSoFar();
  }

  /** After a fault, the parts that came before it. */
  List<Part> partsSoFar() {
    return List.copyOf(parts);
  }

  private int parseText(int start, int end) {
    int at = start + 1;
    while (at < end && !((text[at] == '[' || text[at] == '{') && isPair(at, end, text[at]))) {
      at++;
    }
    parts.add(new Part.Text(start, at));
    return at;
  }

  private int parseRegex(int open, int end) throws SyntaxException {
    int start = open + 2;
    int close = start;
    while (!isPair(close, end, '}')) {
      if (close++ == end) {
        throw SyntaxException.at(source, open, "found start of regex string with no end '}}'");
      }
    }
    boolean grouped = Ascii.find(text, start, end, '|') < end;
    parts.add(new Part.Regex(start, close, fragment(start, close), grouped));
    return close + 2;
  }

  private int parseBlock(int open, int end) throws SyntaxException {
    int start = open + 2;
    int close = endOfBlock(open, end);
    Part part = text[start] == '#' ? numericBlock(start + 1, close) : stringBlock(start, close);
    parts.add(part);
    Variable defined = part.defined();
    if (defined != null) {
      captured.add(defined);
    }
    return close + 2;
  }

  /** The offset of the closing brackets; those that a regex opens or escapes do not count. */
  private int endOfBlock(int open, int end) throws SyntaxException {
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
        throw SyntaxException.fatal(fault, 1);
      }
    }
    throw SyntaxException.at(source, open, "Invalid substitution block, no ]] found");
  }

  private Part stringBlock(int start, int end) throws SyntaxException {
    int colon = start;
    for (; colon < end && text[colon] != ':'; colon++) {
      if (Ascii.isBlank(text[colon])) {
        throw SyntaxException.at(source, colon, "unexpected whitespace");
      }
    }
    boolean plainName = Symbols.endOfName(source, start, end) == colon && text[start] != '@';
    if (colon < end) {
      if (!plainName) {
        throw SyntaxException.at(source, start, "invalid name in string variable definition");
      }
      return capture(start, colon, end);
    }
    if (text[start] == '@') {
      Expression offset = new ExpressionParser(source, start, end, line, symbols).parseLineOffset();
      return new Part.Numeric(start, end, NumberFormat.UNSIGNED, null, offset, null);
    }
    if (!plainName) {
      throw SyntaxException.at(source, start, "invalid name in string variable use");
    }
    Variable variable = symbols.useString(source, start, end);
    for (int capture = captured.size() - 1; capture >= 0; capture--) {
      if (captured.get(capture).index() == variable.index()) {
        return new Part.BackReference(start, end, capture);
      }
    }
    return new Part.Use(start, end, variable);
  }

  private Part capture(int start, int colon, int end) throws SyntaxException {
    Variable variable = symbols.defineString(source, start, colon);
    if (variable == null) {
      String name = source.text(start, colon);
      throw SyntaxException.at(
          source, start, "numeric variable with name '" + name + "' already exists");
    }
    Fragment regex = colon + 1 == end ? fragment(MATCHES_EMPTY, end) : fragment(colon + 1, end);
    return new Part.Capture(start, end, variable, regex);
  }

  private Part numericBlock(int start, int end) throws SyntaxException {
    NumericBlock block = NumericBlock.parse(source, start, end, line, symbols);
    Expression expression = block.expression();
    Fragment wildcard = expression == null ? fragment(block.format().regex(), start) : null;
    return new Part.Numeric(start, end, block.format(), block.defined(), expression, wildcard);
  }

  private Fragment fragment(int start, int end) throws SyntaxException {
    try {
      return fragments.parse(text, start, end);
    } catch (RegexSyntaxException e) {
      throw SyntaxException.at(source, start, "invalid regex: " + e.getMessage());
    } catch (RegexLimitException e) {
      throw SyntaxException.limit(source, start, String.valueOf(e.getMessage()));
    }
  }

  /** A regex of our own making, for the block at an offset. */
  private Fragment fragment(String regex, int offset) throws SyntaxException {
    try {
      return fragments.parse(regex);
    } catch (RegexSyntaxException e) {
      throw SyntaxException.limit(source, offset, "invalid regex: " + e.getMessage());
    }
  }

  private boolean isPair(int at, int end, int c) {
    return at + 1 < end && text[at] == c && text[at + 1] == c;
  }
}
