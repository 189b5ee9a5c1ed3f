package dev.jlit.runner.shell.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.shell.builtin.DiffFormat.Side;
import dev.jlit.runner.util.PythonRegex;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Compares the contents of two files under diff's flags. */
public final class FileComparison {
  static final String STRIP_CR = "--strip-trailing-cr";

  /** Files that are larger together are only said to differ. */
  private static final long MAX_LISTED_BYTES = 32 << 20;

  private final boolean unified;
  private final boolean brief;
  private final int context;
  private final boolean stripCr;
  private final @Nullable String blankBecomes;
  private final @Nullable Pattern ignored;

  FileComparison(GnuArguments options) throws RefusedUsageException {
    String lines = options.value("-U");
    unified = options.has("-u") || lines != null;
    if (unified && options.has("-c")) {
      throw new RefusedUsageException("Error: '-c' and '-u' ask for different formats");
    }
    brief = options.has("-q");
    context = lines == null ? 3 : parseContext(lines);
    stripCr = options.has(STRIP_CR);
    blankBecomes = options.has("-w") ? "" : options.has("-b") ? " " : null;
    String regex = options.value("-I");
    try {
      ignored = regex == null ? null : PythonRegex.compile(regex);
    } catch (IllegalArgumentException e) {
      throw new RefusedUsageException("Error: invalid '-I' argument: " + regex);
    }
  }

  /** The text to print, which is empty if the contents count as the same. */
  String differences(String aName, byte[] a, String bName, byte[] b) throws IOException {
    if (Arrays.equals(a, b)) {
      return "";
    }
    boolean unlisted = brief || (long) a.length + b.length > MAX_LISTED_BYTES;
    String summary = "Files " + aName + " and " + bName + " differ\n";
    if (unlisted && !stripCr && blankBecomes == null && ignored == null) {
      return summary;
    }
    List<String> aLines;
    List<String> bLines;
    boolean binary = false;
    try {
      aLines = normalize(lines(UTF_8.newDecoder().decode(ByteBuffer.wrap(a)).toString()));
      bLines = normalize(lines(UTF_8.newDecoder().decode(ByteBuffer.wrap(b)).toString()));
      if (aLines.equals(bLines)) {
        return "";
      }
    } catch (CharacterCodingException e) {
      binary = true; // As in lit, no flag makes such files equal, and the format is always unified.
      aLines = lines(escapeInvalid(a));
      bLines = lines(escapeInvalid(b));
    }
    return unlisted
        ? summary
        : DiffFormat.render(
            new Side(aName, aLines), new Side(bName, bLines), unified || binary, context);
  }

  /** The hunks of {@code diff -U1}, a line each; none if the contents are too large to list. */
  public static List<String> hunks(byte[] a, byte[] b) throws IOException {
    return (long) a.length + b.length > MAX_LISTED_BYTES
        ? List.of()
        : DiffFormat.hunks(lines(escapeInvalid(a)), lines(escapeInvalid(b)), true, 1)
            .lines()
            .toList();
  }

  private static int parseContext(String lines) throws RefusedUsageException {
    try {
      return Math.toIntExact(Integer.toUnsignedLong(Integer.parseUnsignedInt(lines)));
    } catch (NumberFormatException | ArithmeticException e) {
      throw new RefusedUsageException("Error: invalid '-U' argument: " + lines);
    }
  }

  private static List<String> lines(String text) {
    List<String> lines = new ArrayList<>();
    for (int start = 0, end; start < text.length(); start = end) {
      end = text.indexOf('\n', start) + 1;
      end = end == 0 ? text.length() : end;
      lines.add(text.substring(start, end));
    }
    return lines;
  }

  private List<String> normalize(List<String> lines) {
    List<String> normal = new ArrayList<>(lines.size());
    for (String line : lines) {
      if (ignored == null || !ignored.matcher(line).lookingAt()) {
        String stripped = stripCr ? line.replace("\r\n", "\n") : line;
        normal.add(blankBecomes == null ? stripped : joinWords(stripped, blankBecomes));
      }
    }
    return normal;
  }

  private static String joinWords(String line, String separator) {
    StringBuilder joined = new StringBuilder();
    boolean afterBlank = false;
    for (int i = 0; i < line.length(); i++) {
      char c = line.charAt(i);
      boolean blank = Character.isWhitespace(c) || Character.isSpaceChar(c) || c == 0x85;
      if (!blank) {
        joined.append(afterBlank && !joined.isEmpty() ? separator : "").append(c);
      }
      afterBlank = blank;
    }
    return joined.append('\n').toString();
  }

  /** Decodes UTF-8, writing each byte that is none as {@code \xNN}. */
  private static String escapeInvalid(byte[] bytes) {
    CharsetDecoder decoder = UTF_8.newDecoder();
    ByteBuffer input = ByteBuffer.wrap(bytes);
    CharBuffer valid = CharBuffer.allocate(bytes.length);
    StringBuilder text = new StringBuilder();
    while (input.hasRemaining()) {
      decoder.reset().decode(input, valid.clear(), true);
      text.append(valid.flip());
      if (input.hasRemaining()) {
        text.append("\\x").append(HexFormat.of().toHexDigits(input.get()));
      }
    }
    return text.toString();
  }
}
