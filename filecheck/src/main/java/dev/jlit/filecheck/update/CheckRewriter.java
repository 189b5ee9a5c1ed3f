package dev.jlit.filecheck.update;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.filecheck.Failure;
import dev.jlit.filecheck.Position;
import dev.jlit.filecheck.explain.Comparison;
import dev.jlit.filecheck.explain.Comparison.Piece;
import dev.jlit.filecheck.explain.Comparison.Verdict;
import dev.jlit.filecheck.text.Ascii;
import dev.jlit.filecheck.text.Source;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Replaces the words of a directive that differ from the input, and keeps every other byte. */
public final class CheckRewriter {
  /** What would make a test run a command, change its verdict, or end a comment or not end it. */
  private static final Pattern ACTIVE_TEXT =
      Pattern.compile(
          "(?:RUN|XFAIL|REQUIRES|UNSUPPORTED|ALLOW_RETRIES|DEFINE):|END\\.|\\*/|\\\\\\s*$");

  private CheckRewriter() {}

  /**
   * The check file with one failure repaired.
   *
   * @param isLocal tells the arguments that hold a path of one machine or one run
   */
  public static byte[] rewrite(byte[] checkFile, Failure failure, Predicate<String> isLocal)
      throws RefusedUpdateException {
    Comparison closest = Caution.approve(failure, isLocal);
    Position position = Objects.requireNonNull(failure.check().position());
    Source file = new Source("", checkFile, checkFile.length);
    int start = file.startOfLine(position.line());
    int end = file.endOfLine(start);
    String line = file.text(start, end);
    if (!Arrays.equals(line.getBytes(UTF_8), Arrays.copyOfRange(checkFile, start, end))) {
      throw new RefusedUpdateException("its line is not UTF-8");
    }
    int column = position.column() - (start == 0 && line.startsWith("\uFEFF") ? 0 : 1);
    boolean literal = failure.check().name().endsWith("{LITERAL}");
    String rewritten = rewrite(line, column, closest.pieces(), literal);
    if (ACTIVE_TEXT.matcher(rewritten).results().count()
        > ACTIVE_TEXT.matcher(line).results().count()) {
      throw new RefusedUpdateException("the new text would be read as a part of the test");
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream(checkFile.length);
    out.write(checkFile, 0, start);
    out.writeBytes(rewritten.getBytes(UTF_8));
    out.write(checkFile, end, checkFile.length - end);
    return out.toByteArray();
  }

  private static String rewrite(String line, int column, List<Piece> pieces, boolean literal)
      throws RefusedUpdateException {
    StringBuilder pattern = new StringBuilder();
    for (Piece piece : pieces) {
      pattern.append(piece.written());
    }
    boolean squeezed = !line.startsWith(pattern.toString(), column);
    int at = Math.min(column, line.length());
    StringBuilder out = new StringBuilder(line.substring(0, at));
    for (Piece piece : pieces) {
      int end = skip(line, at, piece.written(), squeezed);
      if (piece.verdict() == Verdict.SAME) {
        out.append(line, at, end);
      } else if (literal) {
        out.append(piece.actual());
      } else {
        appendEscaped(out, piece.actual(), end < line.length() ? line.charAt(end) : ' ');
      }
      at = end;
    }
    return out.append(line, at, line.length()).toString();
  }

  /** The end of a piece in the line, where one blank of the piece may stand for a run of them. */
  private static int skip(String line, int start, String written, boolean squeezed)
      throws RefusedUpdateException {
    int at = start;
    for (int i = 0; i < written.length(); i++) {
      char c = written.charAt(i);
      int from = at;
      while (squeezed && c == ' ' && at < line.length() && Ascii.isBlank(line.charAt(at))) {
        at++;
      }
      if (at == from && (at == line.length() || line.charAt(at++) != c)) {
        throw new RefusedUpdateException("its pattern was not found on its line");
      }
    }
    return at;
  }

  /** A brace or bracket beside its like would open a regex or a variable. */
  private static void appendEscaped(StringBuilder out, String text, char following) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      char next = i + 1 < text.length() ? text.charAt(i + 1) : following;
      boolean doubled = next == c || out.charAt(out.length() - 1) == c;
      if ((c == '{' || c == '[') && doubled) {
        out.append("{{\\").append(c).append("}}");
      } else {
        out.append(c);
      }
    }
  }
}
