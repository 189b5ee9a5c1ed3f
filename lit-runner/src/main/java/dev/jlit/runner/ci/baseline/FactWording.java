package dev.jlit.runner.ci.baseline;

import dev.jlit.runner.engine.explain.Statuses;
import dev.jlit.runner.result.Fact;
import dev.jlit.runner.result.FailureFacts;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Puts facts into words for a reader. Nothing stores or compares these. */
final class FactWording {
  private FactWording() {}

  static List<String> of(FailureFacts failure) {
    List<String> rows = new ArrayList<>(failure.facts().stream().map(FactWording::of).toList());
    FailureFacts.Rest rest = failure.rest();
    if (rest != null) {
      rows.add(rest.count() + " further facts with the checksum " + rest.checksum());
    }
    return rows;
  }

  private static String of(Fact fact) {
    String subject = Objects.requireNonNullElse(fact.of(), "the line");
    String found = Objects.toString(fact.found(), "");
    String directive =
        subject
            + (fact.label() == null ? "" : " (under " + fact.label() + ")")
            + (fact.copy() == null ? "" : " (copy " + fact.copy() + ")")
            + " -> ";
    return switch (fact.kind()) {
      case PIPELINE -> "in pipeline " + found;
      case STATUS ->
          subject
              + " ended with status "
              + (found.matches("\\d{1,9}") ? Statuses.describe(Integer.parseInt(found)) : found);
      case THROWN -> subject + " threw " + found;
      case SIGNAL, ERROR, OUTPUT -> found;
      case TIMEOUT -> "timed out";
      case NO_INPUT -> "FileCheck had no input";
      case REPLACED -> directive + "found `" + found + "` for `" + fact.expected() + "`";
      case ABSENT -> directive + "`" + fact.expected() + "` is absent";
      case EXTRA, FORBIDDEN -> directive + "`" + found + "` is extra";
      case MOVED -> directive + "`" + fact.expected() + "` has moved";
      case TOO_FEW -> directive + "found only " + found;
      case WRONG_LINE -> directive + "on another line";
      case ELSEWHERE -> directive + "matches out of order";
      case UNDEFINED -> directive + "a variable has no value";
      case UNMATCHED -> directive + "no match";
      case INPUT -> "the input has `" + found + "`";
      case LONG_INPUT -> "the end of a long input has the checksum " + found;
    };
  }
}
