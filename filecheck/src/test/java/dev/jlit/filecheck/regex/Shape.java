package dev.jlit.filecheck.regex;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A random regex as a tree of the tests' own, so that the naive model needs no parser. */
sealed interface Shape {
  List<Shape> ONE_BYTE =
      List.of(
          new OneOf("a", "a"),
          new OneOf("a", "a"),
          new OneOf("b", "b"),
          new OneOf("b", "b"),
          new OneOf("c", "c"),
          new OneOf("\\-", "-"),
          new OneOf(".", "^"),
          new OneOf("[ab]", "ab"),
          new OneOf("[^b]", "^b"),
          new OneOf("[[:alpha:]]", "abcA"),
          new OneOf("[a[:space:]]", "a \n"));

  String source();

  /** One of the listed bytes; or, after "^", any but those and the newline. */
  record OneOf(String source, String members) implements Shape {
    boolean contains(char c) {
      boolean listed = members.indexOf(c) >= 0;
      return members.startsWith("^") ? !listed && c != '\n' : listed;
    }
  }

  record Assertion(String source) implements Shape {}

  record Concatenation(List<Shape> items) implements Shape {
    @Override
    public String source() {
      return items.stream().map(Shape::source).collect(Collectors.joining());
    }
  }

  record Alternation(List<Shape> branches) implements Shape {
    @Override
    public String source() {
      return branches.stream().map(Shape::source).collect(Collectors.joining("|"));
    }
  }

  record Parenthesized(Shape body) implements Shape {
    @Override
    public String source() {
      return "(" + body.source() + ")";
    }
  }

  /** A maximum of -1 means that there is none. */
  record Repetition(Shape body, int min, int max) implements Shape {
    @Override
    public String source() {
      String bound = "{" + min + "," + (max < 0 ? "" : max) + "}";
      return body.source()
          + switch (bound) {
            case "{0,}" -> "*";
            case "{1,}" -> "+";
            case "{0,1}" -> "?";
            default -> bound;
          };
    }
  }

  /** A regex with parentheses to some depth. At depth 0 it has no alternatives either. */
  static Shape random(Random random, int depth) {
    if (depth > 0 && random.nextInt(3) == 0) {
      Stream<Shape> branches = Stream.generate(() -> branch(random, depth, false));
      return new Alternation(branches.limit(random.nextInt(2, 4)).toList());
    }
    return branch(random, depth, true);
  }

  private static Shape branch(Random random, int depth, boolean alone) {
    int length = random.nextInt(1, alone ? 4 : 3);
    return new Concatenation(Stream.generate(() -> piece(random, depth)).limit(length).toList());
  }

  private static Shape piece(Random random, int depth) {
    if (random.nextInt(14) == 0) {
      List<String> anchors = List.of("^", "$", "[[:<:]]", "[[:>:]]");
      return new Assertion(anchors.get(random.nextInt(anchors.size())));
    }
    Shape atom =
        depth > 0 && random.nextInt(3) == 0
            ? new Parenthesized(random(random, depth - 1))
            : ONE_BYTE.get(random.nextInt(ONE_BYTE.size()));
    int min = random.nextInt(3);
    return switch (random.nextInt(9)) {
      case 0, 1 -> new Repetition(atom, 0, -1);
      case 2 -> new Repetition(atom, min, -1);
      case 3 -> new Repetition(atom, 0, 1);
      case 4 -> new Repetition(atom, min, Math.max(1, min + random.nextInt(3)));
      default -> atom;
    };
  }
}
