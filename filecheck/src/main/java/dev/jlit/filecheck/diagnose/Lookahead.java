package dev.jlit.filecheck.diagnose;

import dev.jlit.filecheck.syntax.Directive;
import dev.jlit.filecheck.text.Range;
import dev.jlit.filecheck.text.Source;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where later directives would match, whatever their variables hold. The last answer for each is
 * kept, since every failure in a DAG group asks the same about those that follow it.
 */
final class Lookahead {
  static final int REACH_BYTES = 256 << 10;

  private record Answer(int from, int to, @Nullable Range match) {}

  private final List<Directive> directives;
  private final Source input;
  private final boolean ignoreCase;
  private final Map<Integer, Answer> answers = new HashMap<>();

  Lookahead(List<Directive> directives, Source input, boolean ignoreCase) {
    this.directives = directives;
    this.input = input;
    this.ignoreCase = ignoreCase;
  }

  /** The first match of the directive with this index, within reach of the range's start. */
  @Nullable Range find(int index, int from, int end) {
    int to = from + Math.min(REACH_BYTES, end - from);
    Answer answer = answers.get(index);
    if (answer == null || answer.from() != from || answer.to() != to) {
      FixedPattern pattern = new FixedPattern(directives.get(index), List.of(), ignoreCase);
      answer = new Answer(from, to, pattern.find(input, from, to));
      answers.put(index, answer);
    }
    return answer.match();
  }
}
