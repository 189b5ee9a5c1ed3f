package dev.jlit.filecheck.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.filecheck.syntax.Directive.Anchors;
import dev.jlit.filecheck.text.Ascii;
import dev.jlit.filecheck.text.Encodings;
import dev.jlit.filecheck.text.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Turns the text of a check file, and the options that add to it, into a {@link CheckFile}. */
public final class CheckFileParser {
  private static final String IMPLICIT_PREFIX = "IMPLICIT-CHECK";
  private static final String IMPLICIT_LEAD = "-implicit-check-not='";
  private static final Part[] NO_PARTS = {};

  private final Source source;
  private final Dialect dialect;
  private final Symbols symbols = new Symbols();
  private final PatternParser patterns;
  private final List<Directive> directives = new ArrayList<>();
  private final List<Directive> implicitNots = new ArrayList<>();
  private boolean sawOrdered;

  private CheckFileParser(Source source, Dialect dialect) {
    this.source = source;
    this.dialect = dialect;
    this.patterns = new PatternParser(source, symbols);
  }

  /** Parses a canonical text. */
  public static CheckFile parse(Source source, Dialect dialect) throws CheckSyntaxException {
    validatePrefixes(dialect);
    if (Encodings.isUtf16(source)) {
      throw CheckSyntaxException.unplaced(
          "error: check file '" + source.name() + "' is UTF-16; convert it to UTF-8");
    }
    return new CheckFileParser(source, dialect).parseFile();
  }

  /** Refuses prefixes that are empty, malformed or given twice. */
  public static void validatePrefixes(Dialect dialect) throws CheckSyntaxException {
    Set<String> taken = new HashSet<>();
    if (dialect.checkPrefixes().isEmpty()) {
      taken.addAll(dialect.effectiveCheckPrefixes());
    }
    if (dialect.commentPrefixes().isEmpty()) {
      taken.addAll(dialect.effectiveCommentPrefixes());
    }
    validatePrefixes("check", dialect.checkPrefixes(), taken);
    validatePrefixes("comment", dialect.commentPrefixes(), taken);
  }

  private static void validatePrefixes(String sort, List<String> prefixes, Set<String> taken)
      throws CheckSyntaxException {
    for (String prefix : prefixes) {
      if (prefix.isEmpty()) {
        throw badPrefix(sort, "not be the empty string");
      }
      for (byte c : prefix.getBytes(UTF_8)) {
        if (!CheckScanner.isWordPart(c)) {
          throw badPrefix(
              sort,
              "start with a letter and contain only alphanumeric characters, hyphens, and"
                  + " underscores: '"
                  + prefix
                  + "'");
        }
      }
      if (!taken.add(prefix)) {
        throw badPrefix(sort, "be unique among check and comment prefixes: '" + prefix + "'");
      }
    }
  }

  private static CheckSyntaxException badPrefix(String sort, String demand) {
    return CheckSyntaxException.unplaced("error: supplied " + sort + " prefix must " + demand);
  }

  private CheckFile parseFile() throws CheckSyntaxException {
    Definitions definitions = Definitions.parse(dialect.definitions(), symbols);
    for (String pattern : dialect.implicitNots()) {
      implicitNots.add(parseImplicitNot(pattern));
    }
    parseDirectives();
    return new CheckFile(
        Collections.unmodifiableList(directives), List.copyOf(symbols.all()), definitions);
  }

  /** A fault here is an error, though LLVM goes on with the part of the pattern before it. */
  private Directive parseImplicitNot(String pattern) throws CheckSyntaxException {
    Source option = Source.ofArguments("command line", IMPLICIT_LEAD + pattern + "'");
    int start = IMPLICIT_LEAD.length();
    int end = option.length() - 1;
    if (!keepsBlanks()) {
      end = Ascii.trimBlanks(option.bytes(), start, end);
    }
    requirePattern(option, start, end, IMPLICIT_PREFIX);
    Part[] parts = new PatternParser(option, symbols).parse(start, end, 0);
    int number = implicitNots.size() + 1;
    return new Directive(
        Kind.NOT, IMPLICIT_PREFIX, 1, false, option, -number, start, end, Anchors.NONE, parts);
  }

  private void parseDirectives() throws CheckSyntaxException {
    CheckScanner scanner = new CheckScanner(source, dialect);
    boolean[] used = new boolean[dialect.effectiveCheckPrefixes().size()];
    directives.addAll(implicitNots);
    while (scanner.next()) {
      used[scanner.prefixIndex()] = true;
      add(parseDirective(scanner), scanner.nameStart());
    }
    requirePrefixesUsed(used);
    if (!directives.get(directives.size() - 1).kind().isOrdered()) {
      scanner.passTheRest();
      int at = scanner.position();
      directives.add(
          new Directive(
              Kind.END, "", 1, false, source, scanner.line(), at, at, Anchors.NONE, NO_PARTS));
    }
  }

  private Directive parseDirective(CheckScanner scanner) throws CheckSyntaxException {
    Kind kind = scanner.kind();
    int start = scanner.patternStart();
    int end = scanner.position();
    if (!keepsBlanks()) {
      start = Ascii.skipBlanks(source.bytes(), start, end);
      end = Ascii.trimBlanks(source.bytes(), start, end);
    }
    Part[] parts = NO_PARTS;
    Anchors anchors = Anchors.NONE;
    if (kind != Kind.EMPTY) {
      requirePattern(source, start, end, scanner.prefix());
      if (scanner.literal()) {
        parts = new Part[] {new Part.Text(start, end)};
      } else {
        parts = patterns.parse(start, end, scanner.line());
        if (dialect.matchFullLines() && kind != Kind.NOT) {
          anchors = dialect.strictWhitespace() ? Anchors.EXACT_LINE : Anchors.PADDED_LINE;
        }
      }
    } else if (start < end) {
      throw CheckSyntaxException.at(
          source,
          start,
          "found non-empty check string for empty check with prefix '" + scanner.prefix() + ":'");
    }
    return new Directive(
        kind,
        scanner.prefix(),
        scanner.count(),
        scanner.literal(),
        source,
        scanner.line(),
        start,
        end,
        anchors,
        parts);
  }

  private void add(Directive directive, int nameStart) throws CheckSyntaxException {
    Kind kind = directive.kind();
    String prefix = directive.prefix();
    if (kind == Kind.LABEL && dependsOnVariables(directive.parts())) {
      throw CheckSyntaxException.at(
          source, nameStart, "found '" + prefix + "-LABEL:' with variable definition or use");
    }
    if (kind.needsPrevious() && !sawOrdered) {
      throw CheckSyntaxException.at(
          source,
          nameStart,
          "found '" + prefix + kind.suffix() + "' without previous '" + prefix + ": line");
    }
    directives.add(directive);
    if (kind.isOrdered()) {
      sawOrdered = true;
      if (!implicitNots.isEmpty()) {
        directives.addAll(implicitNots);
      }
    }
  }

  /** A label may capture a number, though nothing else. */
  private static boolean dependsOnVariables(Part[] parts) {
    for (Part part : parts) {
      if (part instanceof Part.Capture
          || part instanceof Part.Use
          || (part instanceof Part.Numeric numeric && numeric.expression() != null)) {
        return true;
      }
    }
    return false;
  }

  private static void requirePattern(Source text, int start, int end, String prefix)
      throws CheckSyntaxException {
    if (start == end) {
      throw CheckSyntaxException.at(
          text, start, "found empty check string with prefix '" + prefix + ":'");
    }
  }

  private void requirePrefixesUsed(boolean[] used) throws CheckSyntaxException {
    int unusedCount = 0;
    for (boolean isUsed : used) {
      unusedCount += isUsed ? 0 : 1;
    }
    if (unusedCount == 0
        || (unusedCount < used.length && dialect.allowUnusedPrefixes())
        || (dialect.checkPrefixes().isEmpty() && !implicitNots.isEmpty())) {
      return;
    }
    Set<String> unused = new TreeSet<>();
    for (int i = 0; i < used.length; i++) {
      if (!used[i]) {
        unused.add(dialect.effectiveCheckPrefixes().get(i));
      }
    }
    throw CheckSyntaxException.unplaced(
        "error: no check strings found with "
            + (unusedCount > 1 ? "prefixes '" : "prefix '")
            + String.join(":', '", unused)
            + ":'");
  }

  private boolean keepsBlanks() {
    return dialect.strictWhitespace() && dialect.matchFullLines();
  }
}
