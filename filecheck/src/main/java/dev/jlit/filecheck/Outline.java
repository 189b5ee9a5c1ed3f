package dev.jlit.filecheck;

import dev.jlit.filecheck.syntax.LenientParser;
import dev.jlit.filecheck.text.Source;
import java.util.ArrayList;
import java.util.List;

/**
 * The directives of a check file and the places of their parts, for editors and linters. Nothing is
 * matched, and reading goes on past a malformed directive. Places are those of the text as written.
 *
 * @param directives in order; one whose pattern is malformed has no regexes and no variables
 * @param problems the malformed suffixes and patterns
 */
public record Outline(List<CheckLine> directives, List<Result.Problem> problems) {
  /**
   * One directive.
   *
   * @param name where its prefix and suffix stand, without the colon
   * @param regexes the insides of {@code {{...}}}, and the regexes of {@code [[NAME:...]]}
   */
  public record CheckLine(
      Check.Kind kind,
      String prefix,
      Span name,
      Passage pattern,
      List<Passage> regexes,
      List<VariableMention> variables) {}

  /** A part of one line, and where it stands. */
  public record Passage(String text, Span span) {}

  /**
   * The name of a string or numeric variable in a pattern.
   *
   * @param defines whether the pattern gives it a value here, rather than using its value
   */
  public record VariableMention(String name, Span span, boolean defines) {}

  /** Reads a check file in UTF-8. The array is not changed. */
  public static Outline of(byte[] checks, Options options) {
    Source source = new Source("<checks>", checks, checks.length);
    LenientParser parser = new LenientParser(source);
    return new OutlineBuilder(source).build(parser.directives(options.dialect), parser.faults());
  }

  /** One outline for each {@code --implicit-check-not}, whose pattern counts as line 1. */
  public static List<Outline> ofImplicitNots(Options options) {
    List<Outline> outlines = new ArrayList<>();
    for (String pattern : options.dialect.implicitNots()) {
      Source source = Source.ofArguments("command line", pattern);
      LenientParser parser = new LenientParser(source);
      outlines.add(
          new OutlineBuilder(source).build(List.of(parser.implicitNot()), parser.faults()));
    }
    return outlines;
  }
}
