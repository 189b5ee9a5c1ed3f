package dev.jlit.runner.explain;

import dev.jlit.filecheck.Failure;
import dev.jlit.filecheck.Position;
import dev.jlit.filecheck.Result;
import dev.jlit.filecheck.explain.Comparison;
import dev.jlit.filecheck.explain.Comparison.Piece;
import dev.jlit.filecheck.explain.Explanation;
import dev.jlit.filecheck.explain.Terminal;
import dev.jlit.runner.result.CommandResult;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Puts the result of a FileCheck command that failed into words. */
final class FailedCheck {
  private static final int ARGUMENT_WIDTH = 30;

  private final Result result;
  private final Excerpts excerpts;
  private final String file;
  private final String shownFile;
  private final @Nullable Failure failure;
  private final @Nullable Explanation explanation;

  FailedCheck(CommandResult command, Result result, Excerpts excerpts) {
    this.result = result;
    this.excerpts = excerpts;
    File named = new File(result.checkFile());
    file = (named.isAbsolute() ? named : new File(command.folder(), named.getPath())).getPath();
    shownFile = excerpts.clean(file);
    failure = result.failures().isEmpty() ? null : result.failures().get(0);
    explanation = failure == null ? null : failure.explanation();
  }

  String file() {
    return file;
  }

  int line() {
    Position position =
        failure != null
            ? failure.check().position()
            : result.problem() != null ? result.problem().position() : null;
    return position == null ? 0 : position.line();
  }

  boolean hadNoInput() {
    return result.problem() != null && result.problem().reason() == Result.Reason.EMPTY_INPUT;
  }

  List<String> rows() {
    if (explanation == null) {
      return hadNoInput()
          ? List.of(excerpts.row("FileCheck's input, " + result.inputFile() + ", is empty"))
          : excerpts.paragraph(summary());
    }
    List<String> rows = new ArrayList<>(explanation.rows(shownFile));
    // An error message that no check is about often tells why the expected text is missing.
    if (!explanation.complaints().isEmpty()
        && explanation.cause() == Explanation.Cause.ABSENT
        && !explanation.pattern().contains("error")) {
      rows.add("the input holds an error message:");
      rows.addAll(excerpts.quote(explanation.complaints().subList(0, 1), 0, 1));
    }
    List<Failure> others = result.failures().subList(1, result.failures().size());
    if (!others.isEmpty()) {
      rows.add(excerpts.row("also failed: " + list(others)));
    }
    return rows;
  }

  private String list(List<Failure> others) {
    StringJoiner list = new StringJoiner(", ");
    for (Failure other : others) {
      Position position = other.check().position();
      list.add(
          position == null
              ? "--implicit-check-not"
              : other.check().name() + " at line " + position.line());
    }
    return list + (result.failures().size() == Result.MAX_FAILURES ? ", and perhaps more" : "");
  }

  /** Checks share a cause if they first differ from their input in the same way. */
  String key() {
    return firstDifference().isEmpty() && line() == 0 ? file + ": " + summary() : summary();
  }

  String summary() {
    String difference = firstDifference();
    if (!difference.isEmpty()) {
      return difference;
    }
    String place = shownFile + (line() > 0 ? ":" + line() : "") + ": ";
    if (explanation != null) {
      return place
          + Terminal.harmless(explanation.directive())
          + ": "
          + phrase(explanation.cause());
    }
    String message =
        failure != null
            ? failure.message()
            : result.problem() != null ? result.problem().message() : "failed";
    return place + excerpts.clean(message);
  }

  private static String phrase(Explanation.Cause cause) {
    return switch (cause) {
      case ABSENT -> "no match";
      case FORBIDDEN -> "forbidden text is there";
      case EARLIER -> "the text comes too early";
      case LATER -> "the text is past the next label";
      case WRONG_LINE -> "the text is on another line";
      case TAKEN -> "its match is already taken";
      case TOO_FEW -> "too few matches";
      case CASE -> "only the case differs";
      case BLANKS -> "only blanks differ";
      case INVISIBLE -> "an invisible character differs";
      case PARTIAL_LINE -> "only a part of a line matches";
      case VARIABLE -> "a variable's value differs";
      case UNDEFINED -> "a variable has no value";
    };
  }

  /** The first changed words, from the start of their argument; "" unless they are plain text. */
  private String firstDifference() {
    Comparison closest = explanation == null ? null : explanation.closest();
    if (explanation == null || closest == null || explanation.cause() != Explanation.Cause.ABSENT) {
      return "";
    }
    String lead = "";
    for (Piece piece : closest.pieces()) {
      if (piece.verdict() == Comparison.Verdict.SAME) {
        lead = piece.written().equals(piece.actual()) ? piece.actual() : "";
        lead = lead.substring(Math.max(lead.lastIndexOf(' '), lead.lastIndexOf('"')) + 1);
      } else if (piece.verdict() != Comparison.Verdict.TEXT
          || piece.expected().isBlank()
          || piece.actual().isBlank()) {
        return "";
      } else {
        return "expected "
            + shown(lead + piece.expected())
            + ", found "
            + shown(lead + piece.actual());
      }
    }
    return "";
  }

  private static String shown(String text) {
    return "`" + Terminal.fit(Terminal.harmless(text), ARGUMENT_WIDTH) + "`";
  }
}
