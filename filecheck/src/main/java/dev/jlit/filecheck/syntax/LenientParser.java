package dev.jlit.filecheck.syntax;

import dev.jlit.filecheck.text.Ascii;
import dev.jlit.filecheck.text.Source;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads directives as {@link CheckFileParser} does, but goes on past a fault, and does not judge
 * how they fit together. The text need not be canonical.
 */
public final class LenientParser {
  /**
   * A directive. Its name stands from {@code nameStart} to {@code nameEnd}, and its pattern from
   * {@code start} to {@code end}.
   *
   * @param parts none if the pattern is literal or malformed
   */
  public record Scanned(
      Kind kind, String prefix, int nameStart, int nameEnd, int start, int end, List<Part> parts) {}

  private final Source source;
  private final PatternParser patterns;
  private final List<Fault> faults = new ArrayList<>();

  public LenientParser(Source source) {
    this.source = source;
    this.patterns = new PatternParser(source, new Symbols());
  }

  /** What was wrong with the text read so far. */
  public List<Fault> faults() {
    return faults;
  }

  /** Reads the text as a check file; no directives if the dialect's prefixes are invalid. */
  public List<Scanned> directives(Dialect dialect) {
    List<Scanned> directives = new ArrayList<>();
    try {
      CheckFileParser.validatePrefixes(dialect);
    } catch (CheckSyntaxException e) {
      faults.addAll(e.faults());
      return directives;
    }
    CheckScanner scanner = new CheckScanner(source, dialect);
    while (next(scanner)) {
      int colon = scanner.patternStart() - 1;
      int start = Ascii.skipBlanks(source.bytes(), colon + 1, scanner.position());
      int end = Ascii.trimBlanks(source.bytes(), start, scanner.position());
      List<Part> parts = scanner.literal() ? List.of() : parts(start, end, scanner.line());
      directives.add(
          new Scanned(
              scanner.kind(), scanner.prefix(), scanner.nameStart(), colon, start, end, parts));
    }
    return directives;
  }

  /** Reads the whole text as the pattern of an {@code --implicit-check-not}. */
  public Scanned implicitNot() {
    return new Scanned(Kind.NOT, "", 0, 0, 0, source.length(), parts(0, source.length(), 0));
  }

  private boolean next(CheckScanner scanner) {
    while (true) {
      try {
        return scanner.next();
      } catch (CheckSyntaxException e) {
        faults.addAll(e.faults());
      }
    }
  }

  private List<Part> parts(int start, int end, int line) {
    try {
      return List.of(patterns.parse(start, end, line));
    } catch (CheckSyntaxException e) {
      faults.addAll(e.faults());
      return List.of();
    }
  }
}
