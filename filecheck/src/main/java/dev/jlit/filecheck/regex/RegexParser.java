package dev.jlit.filecheck.regex;

import dev.jlit.filecheck.regex.Node.Anchor;
import dev.jlit.filecheck.regex.Node.Choice;
import dev.jlit.filecheck.regex.Node.Group;
import dev.jlit.filecheck.regex.Node.GroupReference;
import dev.jlit.filecheck.regex.Node.Literal;
import dev.jlit.filecheck.regex.Node.Repeat;
import dev.jlit.filecheck.regex.Node.Run;
import dev.jlit.filecheck.regex.Node.Sequence;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;

/** A recursive-descent parser for POSIX extended regexes that rejects exactly what LLVM does. */
final class RegexParser {
  private static final String UNBALANCED = "parentheses not balanced";
  private static final String BAD_OPERAND = "repetition-operator operand invalid";
  private static final String BAD_COUNT = "invalid repetition count(s)";
  private static final int MAX_COUNT = 255;

  private final Cursor in;
  private final boolean[] closedGroups = new boolean[Groups.MAX_NUMBER];
  private int groups;
  private int depth;
  private int traits;
  private long size;

  private RegexParser(String source) {
    in = new Cursor(source);
  }

  static Fragment parse(String source) throws RegexSyntaxException {
    RegexParser parser = new RegexParser(source);
    Node root = parser.choice();
    if (!parser.in.atEnd()) {
      throw new RegexSyntaxException(UNBALANCED);
    }
    return new Fragment(source, root, parser.groups, parser.traits);
  }

  private Node choice() throws RegexSyntaxException {
    List<Node> branches = new ArrayList<>();
    do {
      branches.add(branch());
    } while (in.skip('|'));
    return branches.size() == 1 ? branches.get(0) : new Choice(branches);
  }

  private Node branch() throws RegexSyntaxException {
    List<Node> items = new ArrayList<>();
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    while (!in.atEnd() && in.peek() != '|' && (in.peek() != ')' || depth == 0)) {
      Node piece = piece();
      if (piece instanceof Literal literal) {
        text.writeBytes(literal.bytes());
      } else if (!(piece instanceof Repeat repeat && repeat.max() == 0)) {
        flush(text, items);
        items.add(piece);
      }
    }
    flush(text, items);
    // "a{0}" leaves nothing behind, so it cannot be a whole branch.
    if (items.isEmpty()) {
      throw new RegexSyntaxException("empty (sub)expression");
    }
    return items.size() == 1 ? items.get(0) : new Sequence(items);
  }

  private static void flush(ByteArrayOutputStream text, List<Node> items) {
    if (text.size() > 0) {
      items.add(new Literal(text.toByteArray(), 0, text.size()));
      text.reset();
    }
  }

  /** An atom and its repeat, if it has one. */
  private Node piece() throws RegexSyntaxException {
    if (seesRepeat()) {
      throw new RegexSyntaxException(BAD_OPERAND);
    }
    long sizeBefore = size++;
    Node piece = atom();
    if (seesRepeat() && piece != Anchor.LINE_START) {
      piece = repeated(piece, sizeBefore);
    }
    if (size > Limits.SIZE) {
      throw Limits.tooLarge(Limits.SIZE);
    }
    return piece;
  }

  private boolean seesRepeat() {
    int c = in.peek();
    return c == '*' || c == '+' || c == '?' || (c == '{' && Bytes.isDigit(in.peek(1)));
  }

  private Node atom() throws RegexSyntaxException {
    int c = in.next();
    return switch (c) {
      case '(' -> group();
      case ')' -> throw new RegexSyntaxException(UNBALANCED);
      case '^' -> Anchor.LINE_START;
      case '$' -> Anchor.LINE_END;
      case '.' -> new Run(new ByteSet(new boolean[256], true), 1, 1);
      case '[' -> bracket();
      case '\\' -> escape();
      default -> literal(c);
    };
  }

  private Node group() throws RegexSyntaxException {
    if (in.atEnd()) {
      throw new RegexSyntaxException(UNBALANCED);
    }
    if (++depth > Limits.NESTING) {
      throw Limits.tooDeep();
    }
    int index = groups++;
    Node body = in.peek() == ')' ? new Sequence(List.of()) : choice();
    if (!in.skip(')')) {
      throw new RegexSyntaxException(UNBALANCED);
    }
    depth--;
    if (index < Groups.MAX_NUMBER) {
      closedGroups[index] = true;
    }
    return new Group(body, index);
  }

  private Node bracket() throws RegexSyntaxException {
    if (in.skip("[:<:]]")) {
      return Anchor.WORD_START;
    }
    if (in.skip("[:>:]]")) {
      return Anchor.WORD_END;
    }
    ByteSet set = BracketParser.parse(in);
    if (set.contains((byte) '\n', ByteSet.EXACT)) {
      traits |= Traits.SPANS_LINES;
    }
    return new Run(set, 1, 1);
  }

  private Node escape() throws RegexSyntaxException {
    if (in.atEnd()) {
      throw new RegexSyntaxException("trailing backslash (\\)");
    }
    int c = in.next();
    if (c == 'g' && in.peek() == '{' && Bytes.isDigit(in.peek(1)) && endsNumberWithBrace()) {
      in.next();
      int number = count();
      in.next();
      return reference(number);
    }
    return c == '0' || !Bytes.isDigit(c) ? literal(c) : reference(c - '0');
  }

  /** Tells the reference {@code \g{1}} from the repeated letter {@code \g{1,2}}. */
  private boolean endsNumberWithBrace() {
    int ahead = 1;
    while (Bytes.isDigit(in.peek(ahead))) {
      ahead++;
    }
    return in.peek(ahead) == '}';
  }

  private Node reference(int number) throws RegexSyntaxException {
    if (number == 0 || number > Groups.MAX_NUMBER || !closedGroups[number - 1]) {
      throw new RegexSyntaxException("invalid backreference number");
    }
    traits |= Traits.REFERS_BACK;
    return new GroupReference(number);
  }

  private Literal literal(int c) {
    if (c == '\n') {
      traits |= Traits.SPANS_LINES;
    }
    return new Literal(new byte[] {(byte) c}, 0, 1);
  }

  private Node repeated(Node atom, long sizeBefore) throws RegexSyntaxException {
    int operator = in.next();
    int min = operator == '+' ? 1 : 0;
    int max = operator == '?' ? 1 : Node.UNBOUNDED;
    if (operator == '{') {
      min = count();
      max = maximum(min);
      size += (size - sizeBefore) * ((max == Node.UNBOUNDED ? Math.max(min, 1) : max) - 1);
    }
    if (max > 0 && atom instanceof Run run) {
      return new Run(run.set(), min, max);
    }
    if (max > 0 && atom instanceof Literal literal) {
      boolean[] listed = new boolean[256];
      listed[literal.bytes()[0] & 0xff] = true;
      return new Run(new ByteSet(listed, false), min, max);
    }
    return new Repeat(atom, min, max);
  }

  /** Reads the rest of a bound after its minimum. */
  private int maximum(int min) throws RegexSyntaxException {
    int max = min;
    if (in.skip(',')) {
      max = Bytes.isDigit(in.peek()) ? count() : Node.UNBOUNDED;
    }
    if (max < min) {
      throw new RegexSyntaxException(BAD_COUNT);
    }
    if (in.skip('}')) {
      return max;
    }
    while (!in.atEnd() && in.peek() != '}') {
      in.next();
    }
    throw new RegexSyntaxException(in.atEnd() ? "braces not balanced" : BAD_COUNT);
  }

  private int count() throws RegexSyntaxException {
    int count = 0;
    while (Bytes.isDigit(in.peek())) {
      count = count * 10 + in.next() - '0';
      if (count > MAX_COUNT) {
        throw new RegexSyntaxException(BAD_COUNT);
      }
    }
    return count;
  }
}
