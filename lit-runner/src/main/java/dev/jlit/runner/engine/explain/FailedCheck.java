package dev.jlit.runner.engine.explain;

import dev.jlit.filecheck.Failure;
import dev.jlit.filecheck.Position;
import dev.jlit.filecheck.Result;
import dev.jlit.filecheck.explain.Comparison;
import dev.jlit.filecheck.explain.Explanation;
import dev.jlit.filecheck.explain.Terminal;
import dev.jlit.runner.result.CommandResult;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts the result of a FileCheck command that failed into words. */
final class FailedCheck {
  /** Input with this much of the pattern is what was meant, whatever else the input says. */
  private static final int CLOSE_SIMILARITY = 70;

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
          ? excerpts.paragraph("FileCheck's input, " + result.inputFile() + ", is empty")
          : excerpts.paragraph(summary());
    }
    List<String> rows = new ArrayList<>(result.explanation(shownFile, excerpts.width()));
    Comparison closest = explanation.closest();
    // An error message that no check is about often tells why the expected text is missing.
    if (!explanation.complaints().isEmpty()
        && explanation.cause() == Explanation.Cause.ABSENT
        && (closest == null || closest.similarity() < CLOSE_SIMILARITY)
        && !explanation.pattern().contains("error")) {
      List<String> complaint = new ArrayList<>(List.of("the input holds an error message:"));
      complaint.addAll(excerpts.quote(explanation.complaints().subList(0, 1), 1));
      int further = rows.indexOf(Result.FURTHER_MISMATCHES);
      rows.addAll(further < 0 ? rows.size() : further, complaint);
    }
    return rows;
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

  private String firstDifference() {
    return explanation == null ? "" : explanation.difference();
  }
}
