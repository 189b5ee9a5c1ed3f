package dev.jlit.runner.rewrite.repair;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.filecheck.Check;
import dev.jlit.filecheck.Failure;
import dev.jlit.filecheck.explain.Change;
import dev.jlit.filecheck.explain.Explanation;
import dev.jlit.runner.rewrite.record.RecordedCheck;
import dev.jlit.runner.rewrite.text.LocalPaths;
import dev.jlit.runner.rewrite.text.LoosePattern;
import dev.jlit.runner.rewrite.text.NewText;
import dev.jlit.runner.rewrite.text.RefusedUpdateException;
import dev.jlit.runner.suite.script.DirectiveLine;
import dev.jlit.runner.toolchain.Diagnostic;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the lines that one input has gained or lost inside a chain of NEXT checks. The chain pins
 * the lines on both sides, so it is as strict afterwards as it was.
 */
final class LineShifts {
  private static final int MAX_LINES = 5;
  private static final Pattern CAPTURE = Pattern.compile("\\[\\[(?:#[^\\]]*|\\$?\\w+):");

  private final RecordedCheck call;
  private final RepairedFile draft;
  private @Nullable List<String> inputLines;

  LineShifts(RecordedCheck call, RepairedFile draft) {
    this.call = call;
    this.draft = draft;
  }

  /** The input's new lines that have pushed a failed directive's line down; or none. */
  List<String> gained(Failure failure) throws IOException {
    Explanation why = failure.explanation();
    if (why == null
        || !isChained(failure.check())
        || why.cause() != Explanation.Cause.WRONG_LINE
        || why.changes().isEmpty()
        || why.changes().get(0).sort() != Change.Sort.EXTRA) {
      return List.of();
    }
    int found =
        why.closest() != null
            ? why.closest().line()
            : Objects.requireNonNull(failure.found()).start().line();
    return lines(wantedLine(failure), found);
  }

  /** The checks for lines that were {@link #gained}, spelt like the directive below them. */
  List<String> checksFor(
      List<String> gained, int number, DirectiveLine below, Predicate<String> isLocal)
      throws RefusedUpdateException {
    if (gained.size() > MAX_LINES || !below.standsAlone()) {
      throw new RefusedUpdateException(
          gained.size() > MAX_LINES
              ? gained.size() + " new lines come before it"
              : "a new line comes before it, and no check can be put above it");
    }
    List<String> checks = new ArrayList<>();
    for (String line : gained) {
      NewText.requirePrintable(line);
      if (isLocal.test(line)) {
        throw new RefusedUpdateException(LocalPaths.OBJECTION);
      } else if (Diagnostic.isErrorOrWarning(line)) {
        throw new RefusedUpdateException("a new error or warning comes before it");
      }
      String check = checkFor(line, number, below);
      NewText.requireInert("", check);
      checks.add(check);
    }
    return checks;
  }

  private String checkFor(String line, int number, DirectiveLine below) {
    StringBuilder check = new StringBuilder(below.lead()).append(below.prefix());
    if (line.isEmpty()) {
      return check + "-EMPTY:";
    }
    check.append("-NEXT:");
    String gap = below.kind() == Check.Kind.NEXT ? below.gap() : gapAbove(number, check);
    check.append(gap);
    if (line.isBlank()) {
      return check + "{{^[[:blank:]]+$}}";
    }
    boolean strict = hasOption("strict-whitespace");
    if (strict && hasOption("match-full-lines")) {
      check.setLength(check.length() - gap.length());
      NewText.appendEscaped(check, line, ' ');
    } else {
      NewText.appendEscaped(
          check, strict ? line.strip() : line.strip().replaceAll("\\s+", " "), ' ');
    }
    return check.toString();
  }

  /** An EMPTY has no gap to copy, but the line above it may start with the same head. */
  private String gapAbove(int number, CharSequence head) {
    String above = draft.text(number - 1);
    return above.startsWith(head.toString())
        ? above.substring(head.length()).replaceFirst("\\S.*", "")
        : " ";
  }

  private boolean hasOption(String name) {
    return call.site().command().call().stream().anyMatch(word -> word.matches("--?" + name));
  }

  /** How many checks, from the failed one on, are for lines that are gone; 0 if that is unclear. */
  int lost(Failure failure, int number, DirectiveLine directive)
      throws IOException, RefusedUpdateException {
    Explanation why = failure.explanation();
    if (why == null || failure.check().kind() != Check.Kind.NEXT || !directive.standsAlone()) {
      return 0;
    }
    List<String> chain = chain(number, directive);
    int wanted = wantedLine(failure);
    for (int count = 1; count < chain.size() && count <= MAX_LINES; count++) {
      // The check after them has moved up, and a second witness agrees.
      if (matches(chain.get(count), wanted)
          && !matches(chain.get(count), wanted + count)
          && (why.closest() == null
              || (count + 1 < chain.size() && matches(chain.get(count + 1), wanted + 1)))) {
        approveRemoval(chain.subList(0, count), wanted);
        return count;
      }
    }
    return 0;
  }

  /** The patterns of the directive, and of those like it on the lines right below. */
  private List<String> chain(int first, DirectiveLine directive) {
    String head = directive.lead() + directive.prefix() + "-NEXT:";

    List<String> patterns = new ArrayList<>();
    while (patterns.size() < MAX_LINES + 2
        && draft.text(first + patterns.size()).startsWith(head)) {
      patterns.add(draft.text(first + patterns.size()).substring(head.length()));
    }
    return patterns;
  }

  private void approveRemoval(List<String> patterns, int wanted)
      throws IOException, RefusedUpdateException {
    String around = String.join("\n", lines(wanted - MAX_LINES, wanted + 2 * MAX_LINES));
    for (String pattern : patterns) {
      if (CAPTURE.matcher(pattern).find()) {
        throw new RefusedUpdateException("its line is gone, but it defines a variable");
      } else if (new LoosePattern(pattern, false).isIn(around)) {
        throw new RefusedUpdateException("its line may have moved, since one like it is nearby");
      }
    }
  }

  private boolean matches(String pattern, int line) throws IOException {
    List<String> text = lines(line, line + 1);
    return !text.isEmpty() && new LoosePattern(pattern, false).isIn(text.get(0));
  }

  private static boolean isChained(Check check) {
    return check.kind() == Check.Kind.NEXT || check.kind() == Check.Kind.EMPTY;
  }

  private static int wantedLine(Failure failure) {
    return failure.searched().start().line() + 1;
  }

  /** The input's lines from one number up to another, as far as it has them. */
  private List<String> lines(int from, int to) throws IOException {
    if (inputLines == null) {
      inputLines = List.of(new String(Files.readAllBytes(call.input()), UTF_8).split("\r?\n", -1));
    }
    int end = Math.min(to - 1, inputLines.size());
    return inputLines.subList(Math.min(Math.max(0, from - 1), end), end);
  }
}
