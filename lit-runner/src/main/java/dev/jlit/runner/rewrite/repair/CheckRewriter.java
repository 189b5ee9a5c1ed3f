package dev.jlit.runner.rewrite.repair;

import dev.jlit.filecheck.explain.Comparison.Piece;
import dev.jlit.filecheck.explain.Comparison.Verdict;
import dev.jlit.runner.rewrite.text.NewText;
import dev.jlit.runner.rewrite.text.RefusedUpdateException;
import dev.jlit.runner.suite.script.DirectiveLine;
import java.util.List;

/** Replaces the words of a directive that differ from the input, and keeps every other byte. */
final class CheckRewriter {
  private CheckRewriter() {}

  static String rewrite(DirectiveLine directive, List<Piece> pieces) throws RefusedUpdateException {
    String line = directive.text();
    StringBuilder pattern = new StringBuilder();
    for (Piece piece : pieces) {
      pattern.append(piece.written());
    }
    int at = directive.head().length();
    boolean squeezed = !line.startsWith(pattern.toString(), at);
    StringBuilder out = new StringBuilder(line.substring(0, at));
    for (Piece piece : pieces) {
      int end = skip(line, at, piece.written(), squeezed);
      if (piece.verdict() == Verdict.SAME) {
        out.append(line, at, end);
      } else if (directive.isLiteral()) {
        out.append(piece.actual());
      } else {
        NewText.appendEscaped(out, piece.actual(), end < line.length() ? line.charAt(end) : ' ');
      }
      at = end;
    }
    String rewritten = out.append(line, at, line.length()).toString();
    NewText.requireInert(line, rewritten);
    return rewritten;
  }

  /** The end of a piece in the line, where one blank of the piece may stand for a run of them. */
  private static int skip(String line, int start, String written, boolean squeezed)
      throws RefusedUpdateException {
    int at = start;
    for (int i = 0; i < written.length(); i++) {
      char c = written.charAt(i);
      int from = at;
      while (squeezed && c == ' ' && at < line.length() && " \t".indexOf(line.charAt(at)) >= 0) {
        at++;
      }
      if (at == from && (at == line.length() || line.charAt(at++) != c)) {
        throw new RefusedUpdateException("its pattern was not found on its line");
      }
    }
    return at;
  }
}
