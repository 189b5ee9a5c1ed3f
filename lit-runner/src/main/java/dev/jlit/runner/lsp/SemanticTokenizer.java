package dev.jlit.runner.lsp;

import dev.jlit.filecheck.Outline.CheckLine;
import dev.jlit.filecheck.Outline.Passage;
import dev.jlit.filecheck.Outline.VariableMention;
import dev.jlit.runner.suite.script.Keyword;
import dev.jlit.runner.suite.script.Script;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.SemanticTokens;
import org.eclipse.lsp4j.SemanticTokensLegend;

/** The semantic tokens of a test: only what the runner or FileCheck really reads gets a colour. */
final class SemanticTokenizer {
  private enum Colour {
    KEYWORD,
    MACRO,
    REGEXP,
    VARIABLE
  }

  private record Stroke(Range range, Colour colour) {}

  private SemanticTokenizer() {}

  static SemanticTokensLegend legend() {
    List<String> types =
        Stream.of(Colour.values()).map(colour -> colour.name().toLowerCase(Locale.ROOT)).toList();
    return new SemanticTokensLegend(types, List.of());
  }

  /** The tokens on some lines, which count from 0. */
  static SemanticTokens of(DocumentVersion document, int firstLine, int lastLine) {
    BufferText text = document.text();
    List<Stroke> strokes = keywords(document);
    for (CheckLine check : document.checks()) {
      int line = check.name().start().line() - 1;
      if (firstLine <= line && line <= lastLine) {
        strokes.add(new Stroke(text.range(check.name()), Colour.KEYWORD));
        for (Passage regex : check.regexes()) {
          strokes.add(new Stroke(text.range(regex.span()), Colour.REGEXP));
        }
        for (VariableMention variable : check.variables()) {
          strokes.add(new Stroke(text.range(variable.span()), Colour.VARIABLE));
        }
      }
    }
    strokes.sort(Comparator.comparing(Stroke::range, BufferText::compareStarts));
    return encode(strokes);
  }

  private static List<Stroke> keywords(DocumentVersion document) {
    Script script = document.parsed().script();
    Set<Integer> lines = new TreeSet<>(document.stepLines());
    script.conditions().forEach(condition -> lines.add(condition.line() - 1));
    lines.add(script.endLine() - 1);
    List<Stroke> strokes = new ArrayList<>();
    for (int line : lines) {
      for (Keyword keyword : Keyword.values()) {
        int at = document.text().line(line).indexOf(keyword.spelling());
        if (at >= 0) {
          Range range = BufferText.range(line, at, at + keyword.spelling().length() - 1);
          strokes.add(new Stroke(range, Colour.MACRO));
        }
      }
    }
    return strokes;
  }

  /** The protocol places each token from the one before it, and forbids overlaps. */
  @SuppressWarnings("EnumOrdinal") // It is the index in the legend.
  private static SemanticTokens encode(List<Stroke> strokes) {
    List<Integer> data = new ArrayList<>();
    Range previous = BufferText.range(0, 0, 0);
    for (Stroke stroke : strokes) {
      Position start = stroke.range().getStart();
      int down = start.getLine() - previous.getStart().getLine();
      int length = stroke.range().getEnd().getCharacter() - start.getCharacter();
      if (length > 0 && (down > 0 || start.getCharacter() >= previous.getEnd().getCharacter())) {
        int right = start.getCharacter() - (down > 0 ? 0 : previous.getStart().getCharacter());
        Collections.addAll(data, down, right, length, stroke.colour().ordinal(), 0);
        previous = stroke.range();
      }
    }
    return new SemanticTokens(data);
  }
}
