package dev.jlit.runner.shell.builtin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.command.Invocation;
import dev.jlit.runner.command.JavaCommand;
import java.io.IOException;
import java.util.List;

/** {@code echo [-n] [-e] WORD...}, in the two dialects that a lit test meets. */
final class Echo implements JavaCommand {
  enum Dialect {
    /** Alone: {@code -n} and {@code -e} only apart, and Python's escapes, which name characters. */
    LIT,
    /** In a pipeline: GNU's, with grouped flags, {@code -E}, and escapes that name bytes. */
    SYSTEM
  }

  private static final String ESCAPE_LETTERS = "\\abfnrtv";
  private static final String ESCAPED = "\\\007\b\f\n\r\t\013";

  private final Dialect dialect;

  Echo(Dialect dialect) {
    this.dialect = dialect;
  }

  @Override
  public int run(Invocation call) throws IOException {
    List<String> words = call.args();
    boolean newline = true;
    boolean escapes = false;
    for (; !words.isEmpty() && isFlag(words.get(0)); words = words.subList(1, words.size())) {
      for (char flag : words.get(0).toCharArray()) {
        newline &= flag != 'n';
        escapes = flag == 'e' || (escapes && flag != 'E');
      }
    }
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < words.size(); i++) {
      text.append(i == 0 ? "" : " ");
      if (!escapes) {
        text.append(words.get(i));
        continue;
      }
      // Both dialects unescape bytes. lit then encodes each as a character of its own.
      String bytes = new String(words.get(i).getBytes(UTF_8), ISO_8859_1);
      if (dialect == Dialect.LIT) {
        try {
          unescapePython(bytes, text);
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
          return Io.fail(call, 1, "echo: malformed escape in '" + words.get(i) + "'");
        }
      } else if (!unescapeGnu(bytes, text)) {
        newline = false;
        break;
      }
    }
    text.append(newline ? "\n" : "");
    boolean holdsBytes = escapes && dialect == Dialect.SYSTEM;
    call.stdout().write(text.toString().getBytes(holdsBytes ? ISO_8859_1 : UTF_8));
    return 0;
  }

  private boolean isFlag(String word) {
    if (dialect == Dialect.LIT) {
      return word.equals("-n") || word.equals("-e");
    }
    boolean flag = word.length() > 1 && word.charAt(0) == '-';
    for (int i = 1; flag && i < word.length(); i++) {
      flag = "neE".indexOf(word.charAt(i)) >= 0;
    }
    return flag;
  }

  /** Returns false at {@code \c}, which ends all output. */
  private static boolean unescapeGnu(String word, StringBuilder text) {
    int at = 0;
    while (at < word.length()) {
      char c = word.charAt(at++);
      if (c != '\\' || at == word.length()) {
        text.append(c);
        continue;
      }
      c = word.charAt(at++);
      if (c == 'c') {
        return false;
      } else if (c == 'e') {
        text.append('\033');
      } else if (c == 'x' && endOfDigits(word, at, 2, 16) > at) {
        int end = endOfDigits(word, at, 2, 16);
        text.append((char) Integer.parseInt(word, at, end, 16));
        at = end;
      } else if (c >= '0' && c <= '7') {
        int end = endOfDigits(word, at, c == '0' ? 3 : 2, 8);
        text.append((char) (Integer.parseInt(word, at - 1, end, 8) & 0xff));
        at = end;
      } else {
        appendLetterEscape(c, text);
      }
    }
    return true;
  }

  private static void unescapePython(String word, StringBuilder text) {
    int at = 0;
    while (at < word.length()) {
      char c = word.charAt(at++);
      if (c != '\\') {
        text.append(c);
        continue;
      }
      c = word.charAt(at++);
      int end = at;
      if (c == 'x' || c == 'u' || c == 'U') {
        end += c == 'x' ? 2 : c == 'u' ? 4 : 8;
        text.appendCodePoint(Integer.parseUnsignedInt(word, at, end, 16));
      } else if (c >= '0' && c <= '7') {
        end = endOfDigits(word, at, 2, 8);
        text.appendCodePoint(Integer.parseInt(word, at - 1, end, 8));
      } else if (c == 'N') {
        end = word.indexOf('}', at) + 1;
        text.appendCodePoint(Character.codePointOf(word.substring(at + 1, end - 1)));
      } else if (c == '\'' || c == '"') {
        text.append(c);
      } else if (c != '\n') {
        appendLetterEscape(c, text);
      }
      at = end;
    }
  }

  private static void appendLetterEscape(char letter, StringBuilder text) {
    int index = ESCAPE_LETTERS.indexOf(letter);
    if (index >= 0) {
      text.append(ESCAPED.charAt(index));
    } else {
      text.append('\\').append(letter);
    }
  }

  private static int endOfDigits(String word, int start, int most, int radix) {
    int end = start;
    while (end < Math.min(word.length(), start + most)
        && Character.digit(word.charAt(end), radix) >= 0) {
      end++;
    }
    return end;
  }
}
