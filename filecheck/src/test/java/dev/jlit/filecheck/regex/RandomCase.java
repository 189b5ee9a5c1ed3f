package dev.jlit.filecheck.regex;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A random pattern, both as FileCheck's text and as shapes, and an input for it. */
record RandomCase(List<Part> parts, String input) {
  enum Role {
    LITERAL,
    FRAGMENT,
    CAPTURE,
    REFERENCE
  }

  record Part(Role role, String text, Shape shape) {}

  static RandomCase of(Random random, int maxInput, boolean withReferences) {
    List<Part> parts = new ArrayList<>();
    int depth = random.nextInt(3);
    int captures = 0;
    for (int left = random.nextInt(1, 5); left > 0; left--) {
      int roll = random.nextInt(withReferences ? 8 : 5);
      Shape shape = Shape.random(random, random.nextInt(depth + 1));
      if (roll == 0) {
        parts.add(literal(text(random, "ab-", random.nextInt(1, 3))));
      } else if (roll == 1) {
        parts.add(new Part(Role.FRAGMENT, "{{" + unbraced(shape.source()) + "}}", shape));
      } else if (roll == 7) {
        String regex = "(" + shape.source() + ")" + text(random, "ab", random.nextInt(2)) + "\\1";
        parts.add(new Part(Role.REFERENCE, "{{" + regex + "}}", shape));
      } else if (roll < 5 || captures == 0) {
        parts.add(new Part(Role.CAPTURE, "[[V" + captures++ + ":" + shape.source() + "]]", shape));
      } else {
        parts.add(new Part(Role.REFERENCE, "[[V" + random.nextInt(captures) + "]]", shape));
      }
    }
    String alphabet = List.of("ab", "aab-", "aaaabbbbcA-\n").get(random.nextInt(3));
    return new RandomCase(parts, text(random, alphabet, random.nextInt(maxInput + 1)));
  }

  String pattern() {
    return String.join("", parts.stream().map(Part::text).toList());
  }

  int captures() {
    return (int) parts.stream().filter(part -> part.role() == Role.CAPTURE).count();
  }

  static String text(Random random, String alphabet, int length) {
    StringBuilder text = new StringBuilder();
    random.ints(length, 0, alphabet.length()).forEach(i -> text.append(alphabet.charAt(i)));
    return text.toString();
  }

  private static Part literal(String text) {
    List<Shape> bytes =
        text.chars().mapToObj(Character::toString).<Shape>map(c -> new Shape.OneOf(c, c)).toList();
    return new Part(Role.LITERAL, text, new Shape.Concatenation(bytes));
  }

  /** Keeps a final bound from running into the closing braces. */
  private static String unbraced(String source) {
    return source.endsWith("}") ? source + "()" : source;
  }
}
