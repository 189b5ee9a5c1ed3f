package dev.jlit.runner.rewrite.generate;

import dev.jlit.filecheck.Check.Kind;
import dev.jlit.runner.rewrite.text.RefusedUpdateException;
import dev.jlit.runner.suite.script.DirectiveLine;
import dev.jlit.runner.suite.script.TestDocument;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The lines between two of our markers: generated checks, and any that a person put among them. */
final class MarkedRegion {
  private static final String BEGIN = "BEGIN jlit generate ";
  private static final String END = "END jlit generate";
  private static final Pattern MARKER =
      Pattern.compile("(?m)^[^\\w\\n]*(?:" + BEGIN + "(\\S.*?)|" + END + "( \\(.*\\))?)[ \t]*$");

  private static final Pattern ROW_START = Pattern.compile("\\{\\{\\^|(?:error|warning) ?:");

  private static final Pattern PREFIXED =
      Pattern.compile("\\W*([\\w-]+?)((?:-(?:LABEL|NEXT|SAME|EMPTY|NOT))?:.*)");

  private final String title;
  private final int start;
  private final Map<String, List<DirectiveLine>> generated = new LinkedHashMap<>();

  /** Under the generated line that they follow, and the number of its like before it. */
  private final Map<String, List<String>> handWritten = new LinkedHashMap<>();

  /** Those in our own form, which only the checksum shows to be a person's. */
  private final List<String> added = new ArrayList<>();

  private int end;

  private MarkedRegion(String title, int start) {
    this.title = title;
    this.start = start;
  }

  static MarkedRegion empty() {
    return new MarkedRegion("", -1);
  }

  static boolean isIn(String test) {
    return test.contains(BEGIN) && MARKER.matcher(test).find();
  }

  /** The test's regions by their titles. */
  static Map<String, MarkedRegion> in(TestDocument text, Outputs outputs)
      throws RefusedUpdateException {
    Map<String, MarkedRegion> regions = new LinkedHashMap<>();
    MarkedRegion open = null;
    for (int i = 0; i < text.size(); i++) {
      Matcher marker = MARKER.matcher(text.line(i));
      if (!marker.matches()) {
        continue;
      }
      if ((open == null) == (marker.group(1) == null)) {
        throw unpaired(open == null ? i : open.start);
      } else if (open == null) {
        open = new MarkedRegion(marker.group(1), i);
        if (regions.put(marker.group(1), open) != null) {
          throw new RefusedUpdateException(
              "line " + (i + 1) + " begins the checks for " + marker.group(1) + " a second time");
        }
      } else {
        open.end = i + 1;
        open.read(text, outputs, Objects.requireNonNullElse(marker.group(2), ""));
        open = null;
      }
    }
    if (open != null) {
      throw unpaired(open.start);
    }
    return regions;
  }

  private static RefusedUpdateException unpaired(int index) {
    return new RefusedUpdateException(
        "line %d has no partner: each `%s` needs one `%s`"
            .formatted(index + 1, BEGIN.strip(), END));
  }

  /**
   * The markers give us only checks that a RUN line reads. A line with another prefix may be a
   * comment, or a check that a person has switched off.
   */
  private void read(TestDocument text, Outputs outputs, String checksum)
      throws RefusedUpdateException {
    List<String> lines = IntStream.range(start + 1, end - 1).mapToObj(text::line).toList();
    Set<Integer> additions =
        RegionChecksum.additions(checksum, lines)
            .orElseThrow(
                () ->
                    new RefusedUpdateException(
                        ("checks were added between lines %d and %d, and jlit cannot tell which"
                                + "\nMove yours out of there, or delete the checksum to have all"
                                + " of them replaced")
                            .formatted(start + 1, end)));
    additions.forEach(index -> added.add(lines.get(index)));
    Map<String, Integer> counts = new HashMap<>();
    String anchor = "";
    for (int i = start + 1; i < end - 1; i++) {
      DirectiveLine check = text.check(i);
      if (check != null && outputs.isOfOtherCell(check.prefix())) {
        throw new RefusedUpdateException(
            ("its checks also serve a toolchain that did not run, under %s"
                    + "\nName all its toolchains with --matrix")
                .formatted(check.prefix()));
      } else if (check != null
          && !additions.contains(i - start - 1)
          && !outputs.usersOf(check.prefix()).isEmpty()
          && isSpeltAsOurs(check, text.line(i))
          && fitsDialect(check)) {
        generated.computeIfAbsent(check.prefix(), absent -> new ArrayList<>()).add(check);
        anchor = anchor(text.line(i), counts);
      } else {
        handWritten.computeIfAbsent(anchor, absent -> new ArrayList<>()).add(text.line(i));
      }
    }
  }

  /** We write no words before a directive, no modifier, and no numeric expression. */
  private static boolean isSpeltAsOurs(DirectiveLine check, String line) {
    return line.charAt(line.indexOf(':', check.lead().length()) - 1) != '}'
        && !check.lead().matches(".*\\S\\s+\\w.*")
        && !check.pattern().matches(".*\\[\\[(?:#|@LINE).*");
  }

  /** False for a check that we would not write in this region, whatever the output. */
  private boolean fitsDialect(DirectiveLine check) {
    if (title.equals(OwnLayout.ROWS)) {
      return switch (check.kind()) {
        case NOT -> isOurNot(check);
        case PLAIN, NEXT -> ROW_START.matcher(check.pattern()).lookingAt();
        case SAME, EMPTY -> true;
        default -> false;
      };
    }
    boolean anchored = check.pattern().startsWith("{{^");
    // The first releases anchored no check of IR.
    List<DirectiveLine> before = generated.getOrDefault(check.prefix(), List.of());
    boolean ir = before.stream().limit(2).anyMatch(label -> label.pattern().startsWith("define "));
    return switch (check.kind()) {
      case LABEL, NEXT, EMPTY -> true;
      case SAME -> anchored || (ir && before.get(before.size() - 1).kind() == Kind.LABEL);
      case PLAIN ->
          anchored
              || (before.isEmpty()
                  ? !CodeChecks.isData(title)
                      && (title.startsWith("(") || check.pattern().startsWith("Function Attrs:"))
                  : ir && check.gap().length() > 1);
      case DAG -> anchored && CodeChecks.isData(title);
      case NOT -> WholeLines.ONLY_COMMENTS.matcher(check.pattern()).matches();
      default -> false;
    };
  }

  static boolean isOurNot(DirectiveLine not) {
    return not.pattern().equals("{{" + LineChecks.ANY_TEXT + "}}")
        || WholeLines.ONLY_COMMENTS.matcher(not.pattern()).matches()
        || DriverChecks.writesNot(not.pattern());
  }

  private static String anchor(String line, Map<String, Integer> counts) {
    return counts.merge(line, 1, Integer::sum) + line;
  }

  int start() {
    return start;
  }

  int end() {
    return end;
  }

  Map<String, List<DirectiveLine>> generated() {
    return generated;
  }

  /** The lines of an old prefix are proved to be ours if a new one gets just the same checks. */
  private Map<String, List<String>> withoutRenamed(List<String> checks) {
    Map<String, List<String>> fresh = byPrefix(checks);
    fresh.keySet().removeAll(generated.keySet());
    Map<String, List<String>> renamed =
        byPrefix(handWritten.values().stream().flatMap(List::stream).toList());
    renamed.values().retainAll(fresh.values());
    Map<String, List<String>> left = new LinkedHashMap<>(handWritten);
    left.replaceAll(
        (anchor, lines) ->
            lines.stream()
                .filter(
                    line ->
                        Collections.disjoint(byPrefix(List.of(line)).keySet(), renamed.keySet()))
                .toList());
    return left;
  }

  /** What follows each prefix in these lines. */
  private static Map<String, List<String>> byPrefix(List<String> lines) {
    Map<String, List<String>> rests = new HashMap<>();
    for (String line : lines) {
      Matcher check = PREFIXED.matcher(line);
      if (check.matches()) {
        rests.computeIfAbsent(check.group(1), absent -> new ArrayList<>()).add(check.group(2));
      }
    }
    return rests;
  }

  /** The region with other checks. Without any, only the hand-written lines are left. */
  List<String> with(String lead, String heading, List<String> checks) {
    Map<String, List<String>> left = withoutRenamed(checks);
    Map<String, Integer> counts = new HashMap<>();
    List<String> lines = new ArrayList<>(left.getOrDefault("", List.of()));
    left.remove("");
    for (String check : checks) {
      String anchor = anchor(check, counts);
      lines.add(check);
      lines.addAll(left.getOrDefault(anchor, List.of()));
      left.remove(anchor);
    }
    left.values().forEach(lines::addAll);
    List<String> ours = new ArrayList<>(lines);
    List<String> news = new ArrayList<>(checks);
    generated.values().forEach(old -> old.forEach(check -> news.remove(check.text())));
    for (String line : added) {
      ours.remove(line);
      // A person may have written just the check that a new line of output needs.
      if (news.remove(line)) {
        lines.remove(line);
      }
    }
    if (!checks.isEmpty()) {
      lines.add(0, lead + BEGIN + heading);
      lines.add(lead + END + RegionChecksum.of(ours));
    }
    return lines;
  }
}
