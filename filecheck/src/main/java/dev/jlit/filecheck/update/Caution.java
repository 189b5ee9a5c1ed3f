package dev.jlit.filecheck.update;

import dev.jlit.filecheck.Check;
import dev.jlit.filecheck.Failure;
import dev.jlit.filecheck.Span;
import dev.jlit.filecheck.explain.Comparison;
import dev.jlit.filecheck.explain.Comparison.Piece;
import dev.jlit.filecheck.explain.Comparison.Verdict;
import dev.jlit.filecheck.explain.Explanation;
import dev.jlit.filecheck.explain.Terminal;
import java.util.List;
import java.util.function.Predicate;

/** Decides whether the closest input is clearly what a failed directive should now say. */
final class Caution {
  private static final int MIN_SIMILARITY = 50;

  /** A NEXT whose text is at most this many lines late is taken to follow inserted lines. */
  private static final int INSERTED_LINES = 3;

  private static final String ARGUMENT_ENDS = " \t\"'";

  private Caution() {}

  /** The comparison to rewrite from. {@code isLocal} tells the words of one machine or one run. */
  static Comparison approve(Failure failure, Predicate<String> isLocal)
      throws RefusedUpdateException {
    Explanation explanation = failure.explanation();
    if (failure.check().kind() == Check.Kind.NOT) {
      throw new RefusedUpdateException("a negative check is never changed");
    }
    if (explanation == null) {
      throw new RefusedUpdateException(failure.message());
    }
    Comparison closest = explanation.closest();
    if (closest == null || !isAboutText(failure, explanation.cause(), closest)) {
      throw new RefusedUpdateException(explanation.summary());
    }
    if (closest.similarity() < MIN_SIMILARITY) {
      throw new RefusedUpdateException("the closest input is too unlike it");
    }
    if (!closest.unrivalled()) {
      throw new RefusedUpdateException("more than one part of the input could be meant");
    }
    for (int i = 0; i < closest.pieces().size(); i++) {
      if (closest.pieces().get(i).verdict() != Verdict.SAME) {
        approve(closest, i, isLocal);
      }
    }
    return closest;
  }

  /** Whether new text is the cure, rather than a new order or a new count. */
  private static boolean isAboutText(Failure failure, Explanation.Cause cause, Comparison closest) {
    Span found = failure.found();
    return switch (cause) {
      case ABSENT, CASE, BLANKS, INVISIBLE, PARTIAL_LINE -> true;
      case WRONG_LINE ->
          failure.check().kind() == Check.Kind.SAME
              || (found != null && found.start().line() > closest.line() + INSERTED_LINES);
      case FORBIDDEN, EARLIER, LATER, TAKEN, TOO_FEW, VARIABLE, UNDEFINED -> false;
    };
  }

  private static void approve(Comparison closest, int index, Predicate<String> isLocal)
      throws RefusedUpdateException {
    List<Piece> pieces = closest.pieces();
    Piece piece = pieces.get(index);
    if (piece.verdict() != Verdict.TEXT) {
      throw new RefusedUpdateException("a regex or a variable would have to change");
    }
    if (piece.actual().isBlank() && (index == 0 || index == pieces.size() - 1)) {
      throw new RefusedUpdateException("it would only lose the text `" + piece.written() + "`");
    }
    String text = piece.actual();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Terminal.isInvisible(c) || c == '\uFFFD') {
        throw new RefusedUpdateException("the new text is not all printable UTF-8");
      }
    }
    String before = closest.before() + actual(pieces.subList(0, index));
    String after = actual(pieces.subList(index + 1, pieces.size())) + closest.after();
    String head = before.substring(startOfLastArgument(before));
    String tail = after.substring(0, endOfFirstArgument(after));
    // In `sm=52,file=/tmp/a.o`, only the second item is a path.
    String item =
        head.substring(head.lastIndexOf(',') + 1) + piece.actual() + tail.split(",", 2)[0];
    if (isLocal.test(item)) {
      throw new RefusedUpdateException(
          "the new text is in a temporary path, or one of this machine");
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

  private static String actual(List<Piece> pieces) {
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
