package dev.jlit.filecheck;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.filecheck.Failure.Cause;
import dev.jlit.filecheck.diagnose.Inquiry;
import dev.jlit.filecheck.explain.Explanation;
import dev.jlit.filecheck.match.Finding;
import dev.jlit.filecheck.match.Finding.Substitution;
import dev.jlit.filecheck.match.Finding.Success;
import dev.jlit.filecheck.report.Wording;
import dev.jlit.filecheck.syntax.Directive;
import dev.jlit.filecheck.syntax.Kind;
import dev.jlit.filecheck.syntax.Part;
import dev.jlit.filecheck.text.Range;
import dev.jlit.filecheck.text.Source;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Copies what matters about a failed finding out of the input, into data of bounded size. */
final class FailureBuilder {
  private static final int LINES_BEFORE = 5;
  private static final int LINES_AFTER = 10;
  private static final int MAX_VARIABLES = 50;
  private static final int MATCHED_PATTERN_BYTES = 512;

  // Few people read past the first failures, so the later ones keep less of each long text.
  private static final int DETAILED_FAILURES = 2;
  private static final int DETAILED_BYTES = 8192;
  private static final int BRIEF_BYTES = 512;

  private final Finding finding;
  private final CheckText checks;
  private final Source input;
  private final int limit;

  /** The rank is the number of failures before this one. */
  FailureBuilder(Finding finding, CheckText checks, Source input, int rank) {
    this.finding = finding;
    this.checks = checks;
    this.input = input;
    this.limit = rank < DETAILED_FAILURES ? DETAILED_BYTES : BRIEF_BYTES;
  }

  Failure build(@Nullable Explanation explanation) {
    return build(explanation, true);
  }

  /** For one of many, whose excerpt is a single line. */
  Mismatch mismatch(Inquiry.Suspect suspect) {
    List<Span> forbidden = new ArrayList<>();
    for (Range match : suspect.forbidden()) {
      forbidden.add(span(match));
    }
    return new Mismatch(
        build(suspect.explanation(), false), suspect.certain(), finding.repeat() - 1, forbidden);
  }

  private Failure build(@Nullable Explanation explanation, boolean withContext) {
    Range match = finding.match();
    Range intended = finding.related();
    int focus =
        match != null ? match.start() : intended != null ? intended.start() : firstSearched();
    if (!withContext && explanation != null && explanation.closest() != null) {
      focus = input.startOfLine(explanation.closest().line());
    }
    Excerpt.Line line = line(input.lineOf(focus), focus);
    return new Failure(
        checks.describe(finding.directive(), limit),
        cause(),
        Wording.headline(finding, input),
        expected(),
        line.text(),
        variables(),
        span(finding.searched()),
        match == null ? null : span(match),
        intended == null ? null : position(intended.start()),
        withContext ? excerpt(focus) : new Excerpt(List.of(line), List.of()),
        explanation);
  }

  private Cause cause() {
    return switch (finding.outcome()) {
      case FORBIDDEN -> Cause.FORBIDDEN;
      case WRONG_LINE -> Cause.WRONG_LINE;
      case INVALID -> Cause.INVALID_PATTERN;
      default -> Cause.NOT_FOUND;
    };
  }

  /** The start of the search, or of the next line if that is where a match could first be. */
  private int firstSearched() {
    Range searched = finding.searched();
    Kind kind = finding.directive().kind();
    int lineEnd = input.endOfLine(searched.start());
    boolean nextLine =
        kind == Kind.NEXT
            || kind == Kind.EMPTY
            || (kind != Kind.SAME && lineEnd == searched.start());
    return nextLine && lineEnd + 1 < searched.end() ? lineEnd + 1 : searched.start();
  }

  private String expected() {
    Directive directive = finding.directive();
    Iterator<Substitution> substitutions = finding.substitutions().iterator();
    StringBuilder text = new StringBuilder();
    int at = directive.start();
    for (Part part : directive.parts()) {
      byte[] value = part.isSubstitution() ? substitutions.next().value() : null;
      if (value != null && text.length() < limit) {
        boolean hashed = directive.source().bytes()[part.start() - 1] == '#';
        text.append(directive.source().text(at, part.start() - (hashed ? "[[#" : "[[").length()));
        text.append(decode(value));
        at = part.end() + "]]".length();
      }
    }
    text.append(directive.source().text(at, directive.end()));
    return text.substring(0, Math.min(limit, text.length()));
  }

  private List<Failure.Variable> variables() {
    List<Failure.Variable> variables = new ArrayList<>();
    for (Substitution substitution : finding.substitutions()) {
      Range written = substitution.written();
      int end = Math.min(written.end(), written.start() + BRIEF_BYTES);
      byte[] value = substitution.value();
      if (variables.size() < MAX_VARIABLES) {
        String name = finding.directive().source().text(written.start(), end);
        variables.add(new Failure.Variable(name, value == null ? null : decode(value)));
      }
    }
    return variables;
  }

  private String decode(byte[] value) {
    return new String(value, 0, Math.min(limit, value.length), UTF_8);
  }

  private Excerpt excerpt(int focus) {
    Map<Integer, Excerpt.Line> lines = new TreeMap<>();
    int lastLine = input.lineOf(Math.max(0, input.length() - 1));
    for (int anchor : new int[] {finding.searched().start(), focus}) {
      int middle = input.lineOf(anchor);
      int last = Math.min(Math.max(middle, lastLine), middle + LINES_AFTER);
      for (int number = Math.max(1, middle - LINES_BEFORE); number <= last; number++) {
        if (number == middle || !lines.containsKey(number)) {
          lines.put(number, line(number, number == middle ? anchor : 0));
        }
      }
    }
    // Keyed by offset, which sorts them and drops the second sight of a label.
    Map<Integer, Excerpt.Match> matches = new TreeMap<>();
    for (Success success : finding.earlier()) {
      Range range = success.range();
      if (lines.containsKey(input.lineOf(range.start()))) {
        Check check = checks.describe(success.directive(), MATCHED_PATTERN_BYTES);
        matches.put(range.start(), new Excerpt.Match(check, span(range)));
      }
    }
    return new Excerpt(new ArrayList<>(lines.values()), new ArrayList<>(matches.values()));
  }

  /** A line, or as much of it around an offset as the limit allows. */
  private Excerpt.Line line(int number, int focus) {
    int lineStart = input.startOfLine(number);
    int next = input.startOfLine(number + 1);
    int lineEnd = next > lineStart && input.bytes()[next - 1] == '\n' ? next - 1 : next;
    int wanted = Math.min(focus - limit / 4, lineEnd - limit);
    int start = wanted > lineStart ? input.characterStart(wanted) : lineStart;
    int end = lineEnd - start > limit + 3 ? input.characterStart(start + limit) : lineEnd;
    return new Excerpt.Line(
        number, position(start).column(), input.text(start, end), end < lineEnd);
  }

  private Span span(Range range) {
    return new Span(position(range.start()), position(range.end()));
  }

  private Position position(int offset) {
    return new Position(input.lineOf(offset), input.columnOf(offset));
  }
}
