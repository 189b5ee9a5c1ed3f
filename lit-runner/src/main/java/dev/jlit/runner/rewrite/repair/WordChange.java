package dev.jlit.runner.rewrite.repair;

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
 *
 * @param isOptionValue whether it follows an option's {@code =}, and the pattern marks its end
 */
record WordChange(String was, String now, boolean isOptionValue) {
  private static final Pattern IN_VALUE = Pattern.compile("(?:^|[\\s\"'])-[^\\s\"']*=[^\\s\"']*$");
  private static final String JOINTS = ".-+";
  private static final Pattern NUMBER = Pattern.compile("(?<![\\w.+-])[+-]?\\d");
  private static final Pattern TOKEN = Pattern.compile("[\\p{L}\\p{N}_]+");

  static List<WordChange> of(List<Piece> pieces) {
    List<WordChange> changes = new ArrayList<>();
    StringBuilder seen = new StringBuilder();
    String was = "";
    String now = "";
    for (Piece piece : pieces) {
      String text = piece.written();
      String head = head(text);
      if (piece.verdict() != Verdict.SAME || head.equals(text)) {
        was += text;
        now += piece.verdict() == Verdict.SAME ? text : piece.actual();
      } else {
        boolean isValue = IN_VALUE.matcher(seen).find() && text.charAt(head.length()) != '{';
        changes.add(new WordChange(was + head, now + head, isValue));
        was = tail(text);
        now = was;
      }
      seen.append(text);
    }
    changes.add(new WordChange(was, now, false));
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

  /**
   * Whether the check would say less: it has fewer words, or only some of its old tokens, as when
   * {@code fma.relu.f16} becomes {@code fma.f16}. A shorter value of an option is just another one.
   */
  boolean drops() {
    List<String> old = tokens(was);
    List<String> fresh = tokens(now);
    boolean onlyJoins = String.join("", old).equals(String.join("", fresh));
    boolean isOneValue = isOptionValue && head(was).equals(was);
    return (countWords(now) < countWords(was) && !onlyJoins)
        || (fresh.size() < old.size() && old.containsAll(fresh) && !isOneValue);
  }

  /**
   * Whether a constant gives way to a name, as {@code 3} to {@code %r1}, which says nothing of it.
   */
  boolean losesNumber() {
    return countNumbers(now) < countNumbers(was);
  }

  private static long countNumbers(String text) {
    return NUMBER.matcher(text).results().count();
  }

  private static long countWords(String text) {
    return Pattern.compile("\\s+").splitAsStream(text).filter(TOKEN.asPredicate()).count();
  }
}
