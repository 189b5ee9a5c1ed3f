package dev.jlit.filecheck.regex;

import dev.jlit.filecheck.regex.Shape.Alternation;
import dev.jlit.filecheck.regex.Shape.Assertion;
import dev.jlit.filecheck.regex.Shape.Concatenation;
import dev.jlit.filecheck.regex.Shape.OneOf;
import dev.jlit.filecheck.regex.Shape.Parenthesized;
import dev.jlit.filecheck.regex.Shape.Repetition;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * The definition of a match without back-references, computed directly on sets of places. A place
 * is twice an offset, plus one if a word boundary was passed there.
 */
final class NaiveModel {
  private final String input;

  private NaiveModel(String input) {
    this.input = input;
  }

  /** The answer in the form of {@link Patterns#search}. */
  static String search(RandomCase sample) {
    NaiveModel model = new NaiveModel(sample.input());
    List<Shape> units = new ArrayList<>();
    List<Integer> marks = new ArrayList<>();
    for (RandomCase.Part part : sample.parts()) {
      int first = units.size();
      addUnits(part.shape(), units);
      if (part.role() == RandomCase.Role.CAPTURE) {
        marks.addAll(List.of(first, units.size()));
      }
    }
    for (int start = 0; start <= sample.input().length(); start++) {
      BitSet ends = model.after(new Concatenation(units), places(2 * start));
      if (!ends.isEmpty()) {
        int end = (ends.length() - 1) / 2;
        List<Integer> offsets = model.divide(units, start, end);
        return new Match(start, end, marks.stream().mapToInt(offsets::get).toArray()).toString();
      }
    }
    return "none";
  }

  /** Parentheses are not a unit, and a bound counts as written out. */
  private static void addUnits(Shape shape, List<Shape> units) {
    if (shape instanceof Concatenation sequence) {
      sequence.items().forEach(item -> addUnits(item, units));
    } else if (shape instanceof Parenthesized group) {
      addUnits(group.body(), units);
    } else if (shape instanceof Repetition r && r.min() > 1) {
      addUnits(r.body(), units);
      addUnits(new Repetition(r.body(), r.min() - 1, Math.max(-1, r.max() - 1)), units);
    } else if (shape instanceof Repetition r && r.min() == 1 && r.max() > 0) {
      for (int i = 1; i < r.max(); i++) {
        units.add(new Repetition(r.body(), 0, 1));
      }
      addUnits(r.body(), units);
    } else {
      units.add(shape);
    }
  }

  /** Where each unit starts, when each in turn takes all that the rest can spare. */
  private List<Integer> divide(List<Shape> units, int start, int end) {
    List<Integer> offsets = new ArrayList<>(List.of(start));
    BitSet here = places(2 * start);
    for (int i = 0; i < units.size(); i++) {
      Shape rest = new Concatenation(units.subList(i + 1, units.size()));
      BitSet options = after(units.get(i), here);
      int offset = end + 1;
      do {
        here = only(--offset, options);
      } while (only(end, after(rest, here)).isEmpty());
      offsets.add(offset);
    }
    return offsets;
  }

  private BitSet after(Shape shape, BitSet from) {
    BitSet to = new BitSet();
    if (shape instanceof OneOf one) {
      from.stream()
          .map(place -> place / 2)
          .filter(at -> at < input.length() && one.contains(input.charAt(at)))
          .forEach(at -> to.set(2 * (at + 1)));
    } else if (shape instanceof Assertion anchor) {
      int passed = anchor.source().length() > 1 ? 1 : 0;
      from.stream().filter(p -> holds(anchor.source(), p)).forEach(p -> to.set(p | passed));
    } else if (shape instanceof Parenthesized group) {
      return after(group.body(), from);
    } else if (shape instanceof Alternation choice) {
      choice.branches().forEach(branch -> to.or(after(branch, from)));
    } else if (shape instanceof Concatenation sequence) {
      BitSet current = from;
      for (Shape item : sequence.items()) {
        current = after(item, current);
      }
      return current;
    } else if (shape instanceof Repetition repeat) {
      BitSet current = (BitSet) from.clone();
      for (int n = 0; !current.isEmpty() && (repeat.max() < 0 || n <= repeat.max()); n++) {
        if (n >= repeat.min()) {
          current.andNot(to);
          to.or(current);
        }
        current = after(repeat.body(), current);
      }
    }
    return to;
  }

  private boolean holds(String anchor, int place) {
    int at = place / 2;
    char before = at == 0 ? '\n' : input.charAt(at - 1);
    char after = at == input.length() ? '\n' : input.charAt(at);
    return switch (anchor) {
      case "^" -> before == '\n' && place % 2 == 0;
      case "$" -> after == '\n' && place % 2 == 0;
      case "[[:<:]]" -> !Character.isLetterOrDigit(before) && Character.isLetterOrDigit(after);
      default -> Character.isLetterOrDigit(before) && !Character.isLetterOrDigit(after);
    };
  }

  private static BitSet places(int place) {
    BitSet places = new BitSet();
    places.set(place);
    return places;
  }

  private static BitSet only(int offset, BitSet places) {
    BitSet both = places(2 * offset);
    both.set(2 * offset + 1);
    both.and(places);
    return both;
  }
}
