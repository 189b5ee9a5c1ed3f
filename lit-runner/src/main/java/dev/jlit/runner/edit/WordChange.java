package dev.jlit.runner.edit;

import dev.jlit.filecheck.explain.Comparison;
import dev.jlit.filecheck.explain.Comparison.Piece;
import dev.jlit.filecheck.explain.Comparison.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Whole words of a pattern, and what a rewrite puts in their place. A word, such as {@code 8.6} or
 * {@code ld.b32}, is made of tokens that dots, dashes and plus signs join.
 */
record WordChange(String was, String now) {
  private static final String JOINTS = ".-+";
  private static final Pattern TOKEN = Pattern.compile("[\\p{L}\\p{N}_]+");

  static List<WordChange> of(List<Piece> pieces) {
    List<WordChange> changes = new ArrayList<>();
    String was = "";
    String now = "";
    for (Piece piece : pieces) {
      String text = piece.written();
      if (piece.verdict() != Verdict.SAME || head(text).equals(text)) {
        was += text;
        now += piece.verdict() == Verdict.SAME ? text : piece.actual();
      } else {
        changes.add(new WordChange(was + head(text), now + head(text)));
        was = tail(text);
        now = was;
      }
    }
    changes.add(new WordChange(was, now));
    changes.removeIf(change -> change.was().equals(change.now()));
    return changes;
  }

  /** Where a change reaches the pattern's first or last word, takes in all of the input's word. */
  static Comparison widen(Comparison closest) {
    List<Piece> pieces = new ArrayList<>(closest.pieces());
    StringBuilder actual = new StringBuilder();
    pieces.forEach(piece -> actual.append(piece.actual()));
    String left = "";
    String right = "";
    if (changesEdge(pieces, true) && !head(actual.toString()).isEmpty()) {
      left = tail(closest.before()).replaceFirst("^[.+-]+", "");
    }
    if (changesEdge(pieces, false) && !tail(actual.toString()).isEmpty()) {
      right = head(closest.after()).replaceFirst("[.-]+$", "");
    }
    if (!left.isEmpty()) {
      pieces.add(0, new Piece(Verdict.TEXT, "", "", left));
    }
    if (!right.isEmpty()) {
      pieces.add(new Piece(Verdict.TEXT, "", "", right));
    }
    return new Comparison(
        closest.line(),
        closest.column() - left.length(),
        closest.before().substring(0, closest.before().length() - left.length()),
        pieces,
        closest.after().substring(right.length()),
        closest.isCutAtEnd(),
        closest.similarity(),
        closest.unrivalled());
  }

  private static boolean changesEdge(List<Piece> pieces, boolean first) {
    for (int i = 0; i < pieces.size(); i++) {
      Piece piece = pieces.get(first ? i : pieces.size() - 1 - i);
      if (piece.verdict() != Verdict.SAME) {
        return true;
      } else if (!head(piece.written()).equals(piece.written())) {
        return false;
      }
    }
    return false;
  }

  /** The word that the text starts with. */
  private static String head(String text) {
    int end = 0;
    while (end < text.length() && isInWord(text.charAt(end))) {
      end++;
    }
    return text.substring(0, end);
  }

  private static String tail(String text) {
    int start = text.length();
    while (start > 0 && isInWord(text.charAt(start - 1))) {
      start--;
    }
    return text.substring(start);
  }

  private static boolean isInWord(char c) {
    return c == '_' || Character.isLetterOrDigit(c) || JOINTS.indexOf(c) >= 0;
  }

  static List<String> tokens(String text) {
    return TOKEN.matcher(text).results().map(MatchResult::group).toList();
  }

  /** Whether the check would say less: it has fewer words, or only some of its old tokens. */
  boolean drops() {
    List<String> old = tokens(was);
    List<String> fresh = tokens(now);
    return countWords(now) < countWords(was) && !String.join("", old).equals(String.join("", fresh))
        || (fresh.size() < old.size() && old.containsAll(fresh));
  }

  private static long countWords(String text) {
    return Pattern.compile("\\s+").splitAsStream(text).filter(TOKEN.asPredicate()).count();
  }
}
