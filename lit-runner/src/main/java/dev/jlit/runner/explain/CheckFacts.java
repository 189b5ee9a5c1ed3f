package dev.jlit.runner.explain;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.filecheck.Check;
import dev.jlit.filecheck.Failure;
import dev.jlit.filecheck.Mismatch;
import dev.jlit.filecheck.Result;
import dev.jlit.filecheck.explain.Change;
import dev.jlit.filecheck.explain.Explanation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Says of each failed directive of one check which it is, and what stands in its place. */
final class CheckFacts {
  private static final String LABEL = "-LABEL:";

  /** A quote of the input that is this long may have been cut. */
  private static final int LONGEST_WHOLE_QUOTE = 290;

  private static final Pattern FROM_FIRST_PATH = Pattern.compile("(?s)(?:^| )[^ /\\\\]*+[/\\\\].*");
  private static final Pattern LINE_BEFORE_COLON = Pattern.compile("(^|[:(])\\d+(?=[:)])");

  private final StableWords words;

  /** For each line of the check file, what sets it apart from others with the same text. */
  private final List<String> places = new ArrayList<>();

  CheckFacts(Path checkFile, StableWords words) {
    this.words = words;
    String label = "";
    Map<String, Integer> copies = new HashMap<>();
    for (String line : linesOf(checkFile)) {
      int start = line.indexOf(LABEL);
      if (start >= 0) {
        label = " (under " + line.substring(start + LABEL.length()).strip() + ")";
        copies.clear();
      }
      int copy = copies.merge(line.strip(), 1, Integer::sum);
      places.add(start >= 0 ? "" : label + (copy > 1 ? " (copy " + copy + ")" : ""));
    }
  }

  private static List<String> linesOf(Path file) {
    try {
      return Files.isRegularFile(file)
          ? new String(Files.readAllBytes(file), UTF_8).lines().toList()
          : List.of();
    } catch (IOException removedByTheTest) {
      return List.of();
    }
  }

  List<String> of(Result check) {
    List<String> facts = new ArrayList<>();
    for (Mismatch mismatch : check.mismatches()) {
      Failure failure = mismatch.failure();
      Check directive = failure.check();
      int line = directive.position() == null ? 0 : directive.position().line();
      String place = line > 0 && line <= places.size() ? places.get(line - 1) : "";
      String found = inPlaceOf(failure);
      if (directive.text().contains("@LINE")) {
        found = LINE_BEFORE_COLON.matcher(found).replaceAll("$1*");
      }
      facts.add(words.of(directive.name() + ": " + directive.text() + place) + " -> " + found);
    }
    return facts;
  }

  private String inPlaceOf(Failure failure) {
    Explanation explanation = failure.explanation();
    if (explanation == null) {
      return "found `" + quoted(failure.actual(), words) + "`";
    }
    StringJoiner found = new StringJoiner("; ");
    switch (explanation.cause()) {
      case ABSENT, VARIABLE, FORBIDDEN -> {}
      case TOO_FEW, UNDEFINED -> found.add(words.of(explanation.summary()));
      default -> found.add(explanation.cause().name().toLowerCase(Locale.ROOT).replace('_', ' '));
    }
    boolean aligned = explanation.closest() != null;
    for (Change change : explanation.changes()) {
      String expected = words.of(change.expected());
      String actual = aligned ? words.of(change.found()) : quoted(change.found(), words);
      found.add(
          switch (change.sort()) {
            case REPLACED -> "found `" + actual + (aligned ? "` for `" + expected : "") + "`";
            case ABSENT -> "`" + expected + "` is absent";
            case EXTRA -> "`" + actual + "` is extra";
            case MOVED -> "`" + expected + "` has moved";
          });
    }
    if (!aligned && explanation.changes().stream().allMatch(change -> change.found().isEmpty())) {
      for (Explanation.Quote quote : explanation.quotes()) {
        String text = quote.marked() + quote.after();
        // A compiler's banner is the first line of much output, and names its release.
        if (!Messages.withoutBanners(List.of(quote.before() + text)).isEmpty()) {
          found.add("found `" + quoted(text, words) + "`");
        }
      }
    }
    return found.length() == 0 ? "no match" : found.toString();
  }

  /** Where a quote is cut depends on how long its paths are, so only what precedes them counts. */
  static String quoted(String text, StableWords words) {
    boolean isJob = text.contains("\" \"");
    if (!isJob && text.getBytes(UTF_8).length < LONGEST_WHOLE_QUOTE) {
      return words.of(text);
    }
    return words.of(FROM_FIRST_PATH.matcher(text).replaceFirst(""));
  }
}
