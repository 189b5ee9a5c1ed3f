package dev.jlit.runner.suite.script;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.suite.script.ScriptSteps.KeywordLine;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the directives of a test file. As in lit, a keyword counts anywhere on a line, even inside
 * a word, and takes the rest of that line. Only that text has to be UTF-8.
 */
final class DirectiveScanner {
  /** A keyword with the text after it, without trailing blanks. */
  record Directive(Keyword keyword, int line, String text) {}

  private static final int START_CHARS = 16;
  private static final Keyword[] KEYWORDS = Keyword.values();
  private static final List<String> SPELLINGS = new ArrayList<>();

  static {
    for (Keyword keyword : KEYWORDS) {
      SPELLINGS.add(keyword.spelling());
    }
  }

  private final byte[] bytes;
  private final String chars;
  private final List<ScriptException> faults;

  /** The keywords, with a char for each byte. */
  private final String[] wanted;

  /** Where each keyword next occurs, or -1. */
  private final int[] next;

  private int line = 1;
  private int lineEnd;
  private int scanned;
  private String text = "";

  private DirectiveScanner(byte[] file, List<String> keywords, List<ScriptException> faults) {
    this.bytes = file;
    this.chars = new String(file, ISO_8859_1);
    this.faults = faults;
    boolean isUtf16 = chars.startsWith("\u00ff\u00fe") || chars.startsWith("\u00fe\u00ff");
    if (isUtf16) {
      faults.add(new ScriptException(1, "the file is UTF-16; save it as UTF-8"));
    }
    wanted = new String[keywords.size()];
    next = new int[wanted.length];
    // libc++ has a keyword for each feature, and one search for their common start rules all out.
    String start = "";
    int firstStart = 0;
    for (int i = 0; i < next.length; i++) {
      wanted[i] = new String(keywords.get(i).getBytes(UTF_8), ISO_8859_1);
      if (start.length() < START_CHARS || !wanted[i].startsWith(start)) {
        start = wanted[i].substring(0, Math.min(START_CHARS, wanted[i].length()));
        firstStart = isUtf16 || start.isEmpty() ? -1 : chars.indexOf(start);
      }
      next[i] = firstStart < 0 ? -1 : chars.indexOf(wanted[i], firstStart);
    }
    lineEnd = endOfLine(0);
  }

  /** The directives in order, up to and including the first {@code END.} that ends its line. */
  static List<Directive> scan(byte[] file, List<ScriptException> faults) {
    return scan(file, List.of(), new ArrayList<>(), faults);
  }

  /** The same, while the lines of further keywords go to {@code others}. */
  static List<Directive> scan(
      byte[] file, List<String> further, List<KeywordLine> others, List<ScriptException> faults) {
    List<String> keywords = new ArrayList<>(SPELLINGS);
    keywords.addAll(further);
    DirectiveScanner scanner = new DirectiveScanner(file, keywords, faults);
    List<Directive> directives = new ArrayList<>();
    for (int found = scanner.advance(); found >= 0; found = scanner.advance()) {
      if (found >= KEYWORDS.length) {
        others.add(new KeywordLine(keywords.get(found), scanner.line, scanner.text));
      } else if (KEYWORDS[found] != Keyword.END) {
        directives.add(new Directive(KEYWORDS[found], scanner.line, scanner.text));
      } else if (scanner.text.isEmpty()) {
        directives.add(new Directive(Keyword.END, scanner.line, ""));
        break;
      }
    }
    return directives;
  }

  /** The lines of these keywords alone, in the whole file. */
  static List<KeywordLine> find(byte[] file, List<String> keywords, List<ScriptException> faults) {
    DirectiveScanner scanner = new DirectiveScanner(file, keywords, faults);
    List<KeywordLine> lines = new ArrayList<>();
    for (int found = scanner.advance(); found >= 0; found = scanner.advance()) {
      lines.add(new KeywordLine(keywords.get(found), scanner.line, scanner.text));
    }
    return lines;
  }

  /** Moves to the next line with a keyword, and gives that keyword's index, or -1. */
  private int advance() {
    int first = firstFrom(scanned);
    if (first < 0) {
      return -1;
    }
    int start = next[first] + wanted[first].length();
    while (lineEnd < start) {
      lineEnd = endOfLine(lineEnd + 1);
      line++;
    }
    scanned = lineEnd;
    text = decode(start, lineEnd);
    if (text.indexOf('\r') >= 0) {
      faults.add(
          new ScriptException(
              line,
              "a line ends in a lone carriage return; save the file with LF or CRLF line ends"));
    }
    return first;
  }

  /** The index of the keyword that occurs first at or after the offset, or -1. */
  private int firstFrom(int offset) {
    int first = -1;
    for (int i = 0; i < next.length; i++) {
      if (next[i] >= 0 && next[i] < offset) {
        next[i] = chars.indexOf(wanted[i], offset);
      }
      if (next[i] >= 0 && (first < 0 || next[i] < next[first])) {
        first = i;
      }
    }
    return first;
  }

  private int endOfLine(int offset) {
    int end = chars.indexOf('\n', offset);
    return end < 0 ? chars.length() : end;
  }

  private String decode(int from, int to) {
    try {
      ByteBuffer encoded = ByteBuffer.wrap(bytes, from, to - from);
      return UTF_8.newDecoder().decode(encoded).toString().stripTrailing();
    } catch (CharacterCodingException e) {
      faults.add(new ScriptException(line, "the directive is not valid UTF-8"));
      return new String(bytes, from, to - from, UTF_8).stripTrailing();
    }
  }
}
