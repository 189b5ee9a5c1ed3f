package dev.jlit.runner.rewrite.repair;

import dev.jlit.filecheck.Check;
import dev.jlit.filecheck.Failure;
import dev.jlit.filecheck.Span;
import dev.jlit.filecheck.explain.Comparison;
import dev.jlit.filecheck.explain.Comparison.Piece;
import dev.jlit.filecheck.explain.Comparison.Verdict;
import dev.jlit.filecheck.explain.Explanation;
import dev.jlit.runner.rewrite.text.LocalPaths;
import dev.jlit.runner.rewrite.text.NewText;
import dev.jlit.runner.rewrite.text.RefusedUpdateException;
import java.util.List;
import java.util.function.Predicate;

/**
 * Decides whether the closest input is a safe replacement for the pattern of a failed directive.
 */
final class RepairGuard {
  private static final int MIN_SIMILARITY = 50;

  /** The same for a pattern of which no word stays. */
  private static final int MIN_LONE_SIMILARITY = 70;

  private static final String ARGUMENT_ENDS = " \t\"'";

  private RepairGuard() {}

  /** The comparison to rewrite from. {@code isLocal} tells the words of one machine or one run. */
  static Comparison approve(Failure failure, Predicate<String> isLocal)
      throws RefusedUpdateException {
    Explanation explanation = failure.explanation();
    if (explanation == null) {
      throw new RefusedUpdateException(failure.message());
    }
    Comparison found = explanation.closest();
    if (found == null || !isAboutText(failure.check(), explanation.cause())) {
      throw new RefusedUpdateException(explanation.summary());
    }
    if (found.similarity() < (keepsAWord(found) ? MIN_SIMILARITY : MIN_LONE_SIMILARITY)
        && !(hasOnePlace(failure) && swapsOneWord(found))) {
      throw new RefusedUpdateException("the closest input is too unlike it");
    }
    if (!found.unrivalled()) {
      throw new RefusedUpdateException("more than one part of the input could be meant");
    }
    Comparison closest = WordChange.widen(found);
    for (int i = 0; i < closest.pieces().size(); i++) {
      if (closest.pieces().get(i).verdict() != Verdict.SAME) {
        approve(closest, i, isLocal);
      }
    }
    refuseLosses(closest.pieces());
    return closest;
  }

  /** Whether new text is the cure, rather than a new order or a new count. */
  private static boolean isAboutText(Check check, Explanation.Cause cause) {
    return switch (cause) {
      case ABSENT, CASE, BLANKS, INVISIBLE, PARTIAL_LINE -> true;
      case WRONG_LINE -> check.kind() == Check.Kind.SAME;
      case FORBIDDEN, EARLIER, LATER, TAKEN, TOO_FEW, VARIABLE, UNDEFINED -> false;
    };
  }

  /** Whether only one line of the input could satisfy the directive. */
  private static boolean hasOnePlace(Failure failure) {
    Span searched = failure.searched();
    int lastLine = searched.end().line() - (searched.end().column() == 1 ? 1 : 0);
    return failure.check().kind() == Check.Kind.NEXT || lastLine <= searched.start().line();
  }

  /** Whether the pattern spans its line, and one word gives way to another while others stay. */
  private static boolean swapsOneWord(Comparison closest) {
    List<WordChange> changes = WordChange.of(closest.pieces());
    return (closest.before() + closest.after()).isBlank()
        && keepsAWord(closest)
        && changes.size() == 1
        && WordChange.tokens(changes.get(0).was()).size() == 1
        && WordChange.tokens(changes.get(0).now()).size() == 1;
  }

  private static boolean keepsAWord(Comparison closest) {
    for (Piece piece : closest.pieces()) {
      boolean hasWord = !WordChange.tokens(piece.written()).isEmpty();
      if (hasWord && (piece.verdict() == Verdict.SAME || hasSameStem(piece))) {
        return true;
      }
    }
    return false;
  }

  /** As {@code gfx90a} and {@code gfx942} have. */
  private static boolean hasSameStem(Piece piece) {
    String stem = piece.written().replaceFirst("\\d.*", "0");
    return stem.equalsIgnoreCase(piece.actual().replaceFirst("\\d.*", "0"));
  }

  private static void refuseLosses(List<Piece> pieces) throws RefusedUpdateException {
    for (WordChange change : WordChange.of(pieces)) {
      if (change.drops()) {
        throw new RefusedUpdateException(
            "it would only lose text: `%s` would become `%s`"
                .formatted(change.was().strip(), change.now().strip()));
      } else if (change.losesNumber()) {
        throw new RefusedUpdateException(
            "it would no longer check a number: `%s` would become `%s`"
                .formatted(change.was().strip(), change.now().strip()));
      }
    }
    for (Piece edge : List.of(pieces.get(0), pieces.get(pieces.size() - 1))) {
      boolean isMark = WordChange.tokens(edge.written()).isEmpty() && !edge.written().isBlank();
      if (edge.verdict() != Verdict.SAME && edge.actual().isBlank() && isMark) {
        throw new RefusedUpdateException("it would only lose the text `" + edge.written() + "`");
      }
    }
  }

  private static void approve(Comparison closest, int index, Predicate<String> isLocal)
      throws RefusedUpdateException {
    List<Piece> pieces = closest.pieces();
    Piece piece = pieces.get(index);
    if (piece.verdict() != Verdict.TEXT) {
      throw new RefusedUpdateException("a regex or a variable would have to change");
    }
    NewText.requirePrintable(piece.actual());
    String before = closest.before() + actual(pieces.subList(0, index));
    String after = actual(pieces.subList(index + 1, pieces.size())) + closest.after();
    String head = before.substring(startOfLastArgument(before));
    String tail = after.substring(0, endOfFirstArgument(after));
    // In `sm=52,file=/tmp/a.o`, only the second item is a path.
    String item =
        head.substring(head.lastIndexOf(',') + 1) + piece.actual() + tail.split(",", 2)[0];
    if (isLocal.test(item)) {
      throw new RefusedUpdateException(LocalPaths.OBJECTION);
    }
    // An option that is gone always has a neighbour that looks much like it.
    boolean inOptionName = head.startsWith("-") && head.indexOf('=') < 0;
    if (inOptionName && !piece.written().isEmpty() && !isRenumbered(piece)) {
      throw new RefusedUpdateException("it would name another option, not another value");
    }
  }

  private static boolean isRenumbered(Piece piece) {
    return piece
        .written()
        .replaceAll("\\d", "")
        .equalsIgnoreCase(piece.actual().replaceAll("\\d", ""));
  }

  static String actual(List<Piece> pieces) {
    StringBuilder text = new StringBuilder();
    for (Piece piece : pieces) {
      text.append(piece.actual());
    }
    return text.toString();
  }

  private static int startOfLastArgument(String text) {
    int at = text.length();
    while (at > 0 && ARGUMENT_ENDS.indexOf(text.charAt(at - 1)) < 0) {
      at--;
    }
    return at;
  }

  private static int endOfFirstArgument(String text) {
    int at = 0;
    while (at < text.length() && ARGUMENT_ENDS.indexOf(text.charAt(at)) < 0) {
      at++;
    }
    return at;
  }
}
