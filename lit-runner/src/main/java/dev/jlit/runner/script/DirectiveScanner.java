package dev.jlit.runner.script;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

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

  private static final Keyword[] KEYWORDS = Keyword.values();

  private final byte[] bytes;
  private final String chars;

  /** Where each keyword next occurs, or -1. */
  private final int[] next = new int[KEYWORDS.length];

  private DirectiveScanner(byte[] bytes) {
    this.bytes = bytes;
    this.chars = new String(bytes, ISO_8859_1);
    for (int i = 0; i < next.length; i++) {
      next[i] = chars.indexOf(KEYWORDS[i].spelling());
    }
  }

  /** The directives in order, up to and including the first {@code END.} that ends its line. */
  static List<Directive> scan(byte[] file, List<ScriptException> faults) {
    DirectiveScanner scanner = new DirectiveScanner(file);
    if (scanner.chars.startsWith("\u00ff\u00fe") || scanner.chars.startsWith("\u00fe\u00ff")) {
      faults.add(new ScriptException(1, "the file is UTF-16; save it as UTF-8"));
      return List.of();
    }
    return scanner.scan(faults);
  }

  private List<Directive> scan(List<ScriptException> faults) {
    List<Directive> directives = new ArrayList<>();
    int line = 1;
    int lineEnd = endOfLine(0);
    for (int first = firstFrom(0); first >= 0; first = firstFrom(lineEnd)) {
      Keyword keyword = KEYWORDS[first];
      while (lineEnd < next[first]) {
        lineEnd = endOfLine(lineEnd + 1);
        line++;
      }
      String text = decode(next[first] + keyword.spelling().length(), lineEnd, line, faults);
      if (text.indexOf('\r') >= 0) {
        faults.add(
            new ScriptException(
                line,
                "a line ends in a lone carriage return; save the file with LF or CRLF line ends"));
      }
      if (keyword != Keyword.END) {
        directives.add(new Directive(keyword, line, text));
      } else if (text.isEmpty()) {
        directives.add(new Directive(keyword, line, text));
        break;
      }
    }
    return directives;
  }

  /** The index of the keyword that occurs first at or after the offset, or -1. */
  private int firstFrom(int offset) {
    int first = -1;
    for (int i = 0; i < next.length; i++) {
      if (next[i] >= 0 && next[i] < offset) {
        next[i] = chars.indexOf(KEYWORDS[i].spelling(), offset);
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

  private String decode(int from, int to, int line, List<ScriptException> faults) {
    try {
      ByteBuffer text = ByteBuffer.wrap(bytes, from, to - from);
      return UTF_8.newDecoder().decode(text).toString().stripTrailing();
    } catch (CharacterCodingException e) {
      faults.add(new ScriptException(line, "the directive is not valid UTF-8"));
      return new String(bytes, from, to - from, UTF_8).stripTrailing();
    }
  }
}
