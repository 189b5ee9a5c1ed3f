package dev.jlit.filecheck.diagnose;

import dev.jlit.filecheck.diagnose.ClosestInput.Counterpart;
import dev.jlit.filecheck.explain.Change;
import dev.jlit.filecheck.explain.Explanation;
import dev.jlit.filecheck.explain.Explanation.Cause;
import dev.jlit.filecheck.explain.Explanation.Quote;
import dev.jlit.filecheck.explain.Terminal;
import dev.jlit.filecheck.match.Finding;
import dev.jlit.filecheck.match.Finding.Substitution;
import dev.jlit.filecheck.match.Finding.Success;
import dev.jlit.filecheck.match.Recovery.StandIn;
import dev.jlit.filecheck.syntax.Directive;
import dev.jlit.filecheck.syntax.Part;
import dev.jlit.filecheck.text.Range;
import dev.jlit.filecheck.text.Source;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What has been found out about one failure so far, from which its explanation is made. */
final class Evidence {
  /** A cause, and the words for it. */
  record Conclusion(Cause cause, String summary) {}

  private static final int MAX_VALUES = 4;
  private static final int MAX_PATTERN_BYTES = 1000;
  private static final int VALUE_WIDTH = 44;

  final Scene scene;
  final Finding finding;
  final Directive directive;
  final Source input;
  final List<String> notes = new ArrayList<>();
  final List<Quote> quotes = new ArrayList<>();
  final List<Change> changes = new ArrayList<>();

  /** The input that is shown beside the pattern. */
  @Nullable Counterpart closest;

  /** How later directives go on, unless that is after the closest input. */
  @Nullable StandIn standIn;

  Evidence(Scene scene) {
    this.scene = scene;
    this.finding = scene.finding();
    this.directive = finding.directive();
    this.input = scene.input();
  }

  Explanation explanation(Conclusion conclusion, List<String> complaints) {
    List<String> allNotes = values();
    allNotes.addAll(notes);
    return new Explanation(
        directive.name(),
        Math.max(0, directive.line()),
        pattern(),
        conclusion.cause(),
        conclusion.summary(),
        allNotes,
        closest == null ? null : closest.comparison(),
        closest == null || !changes.isEmpty()
            ? changes
            : ChangeFinder.of(closest.alignment(), input),
        quotes,
        complaints);
  }

  /** The directive's pattern, cut if very long. */
  String pattern() {
    int end = Math.min(directive.end(), directive.start() + MAX_PATTERN_BYTES);
    return directive.source().text(directive.start(), end);
  }

  void quote(Range range) {
    quotes.add(Quotes.of(input, range));
  }

  /** Drops a closest input that has less of the pattern than this, in percent. */
  void requireSimilarity(int percent) {
    if (closest != null && closest.comparison().similarity() < percent) {
      closest = null;
    }
  }

  private List<String> values() {
    List<String> values = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (Substitution substitution : finding.substitutions()) {
      Range written = substitution.written();
      String name = Terminal.fit(directive.source().text(written.start(), written.end()), 40);
      byte[] bytes = substitution.value();
      if (bytes != null && seen.add(name) && seen.size() <= MAX_VALUES) {
        String value = Quotes.value(bytes);
        String shown = Terminal.tail(value, VALUE_WIDTH);
        values.add(
            name + " is " + (value.startsWith("\"") ? shown : '"' + shown + '"') + origin(name));
        if (value.contains("\" \"")) {
          values.add(name + " holds more than one argument; its regex may have taken too much");
        }
      }
    }
    return values;
  }

  private String origin(String variable) {
    String origin = "";
    for (Success success : finding.earlier()) {
      for (Part part : success.directive().parts()) {
        if (part.defined() != null && part.defined().name().equals(variable)) {
          origin = ", captured at line " + success.directive().line();
        }
      }
    }
    return origin;
  }

  void notePrevious() {
    Success previous = scene.previous();
    if (previous != null) {
      notes.add(
          "the previous match, of "
              + name(previous)
              + ", is on "
              + lineOf(Range.at(scene.start())));
    }
  }

  static String name(Success success) {
    return success.directive().name() + " at line " + success.directive().line();
  }

  String lineOf(Range range) {
    return "input line " + input.lineOf(range.start());
  }
}
