package dev.jlit.runner.generate;

import dev.jlit.filecheck.Check.Kind;
import dev.jlit.runner.edit.RefusedUpdateException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The lines between two of our markers: generated checks, and any that a person put among them. */
final class MarkedRegion {
  private static final String BEGIN = "BEGIN jlit generate ";
  private static final String END = "END jlit generate";
  private static final Pattern MARKER =
      Pattern.compile("(?m)^[^\\w\\n]*(?:" + BEGIN + "(\\S.*?)|" + END + ")[ \t]*$");

  /** A check as we write them, whose prefix may be one that the RUN lines no longer have. */
  private static final Pattern ORPHAN =
      Pattern.compile("\\W*([\\w-]+?)(-(?:LABEL|NEXT|SAME|EMPTY|NOT))?:\\s*(\\{\\{\\^)?.*");

  private final int start;
  private final Map<String, List<OldCheck>> generated = new LinkedHashMap<>();

  /** Under the generated line that they follow, and the number of its like before it. */
  private final Map<String, List<String>> handWritten = new LinkedHashMap<>();

  private int end;

  private MarkedRegion(int start) {
    this.start = start;
  }

  static MarkedRegion empty() {
    return new MarkedRegion(-1);
  }

  static boolean isIn(String test) {
    return test.contains(BEGIN) && MARKER.matcher(test).find();
  }

  /** The test's regions by their titles. */
  static Map<String, MarkedRegion> in(TestText text, Outputs outputs)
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
        open = new MarkedRegion(i);
        if (regions.put(marker.group(1), open) != null) {
          throw new RefusedUpdateException(
              "line " + (i + 1) + " begins the checks for " + marker.group(1) + " a second time");
        }
      } else {
        open.end = i + 1;
        open.read(text, outputs);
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

  private void read(TestText text, Outputs outputs) {
    Set<String> orphans = new HashSet<>();
    Map<String, Integer> counts = new HashMap<>();
    String anchor = "";
    for (int i = start + 1; i < end - 1; i++) {
      OldCheck check = text.check(i);
      Matcher orphan = ORPHAN.matcher(text.line(i));
      if (check != null && isOurs(check) && !outputs.usersOf(check.prefix()).isEmpty()) {
        generated.computeIfAbsent(check.prefix(), absent -> new ArrayList<>()).add(check);
        anchor = anchor(text.line(i), counts);
        continue;
      } else if (check == null && orphan.matches()) {
        if (orphan.group(2) != null || orphan.group(3) != null) {
          orphans.add(orphan.group(1));
        }
        if (orphans.contains(orphan.group(1))) {
          continue;
        }
      }
      handWritten.computeIfAbsent(anchor, absent -> new ArrayList<>()).add(text.line(i));
    }
  }

  /** Each of our NOTs starts with a regex for the start of a line. */
  static boolean isOurs(OldCheck check) {
    return check.kind() == Kind.NOT
        ? check.pattern().startsWith("{{^")
        : check.kind() != Kind.DAG && check.kind() != Kind.COUNT;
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

  Map<String, List<OldCheck>> generated() {
    return generated;
  }

  /** The region with other checks. Without any, only the hand-written lines are left. */
  List<String> with(String lead, String title, List<String> checks) {
    Map<String, List<String>> left = new LinkedHashMap<>(handWritten);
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
    if (!checks.isEmpty()) {
      lines.add(0, lead + BEGIN + title);
      lines.add(lead + END);
    }
    return lines;
  }
}
