package dev.jlit.runner.rewrite.generate;

import dev.jlit.filecheck.Check.Kind;
import dev.jlit.runner.rewrite.generate.CheckPart.Captured;
import dev.jlit.runner.rewrite.generate.CheckPart.Quoted;
import dev.jlit.runner.rewrite.generate.CheckPart.Spelt;
import dev.jlit.runner.toolchain.functions.Comments;
import dev.jlit.runner.toolchain.functions.Dialect;
import dev.jlit.runner.toolchain.functions.FunctionText.Language;
import dev.jlit.runner.toolchain.functions.Names.Name;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An output of MLIR, in checks as MLIR's generate-test-checks.py spells them. */
final class MlirScriptChecks {
  /**
   * The checks of an operation in a module, and of those without a region that follow it.
   *
   * @param aliases those of the attributes that the output defines before it
   */
  record Segment(List<Expectation> aliases, List<Expectation> lines) {}

  /** What the script's newer versions do, and its older ones do not. */
  record Habits(boolean namesByOperation, boolean checksAliases) {}

  private static final Dialect MLIR = Language.MLIR.dialect();
  private static final Pattern ALIAS = Pattern.compile("(#[\\w.-]+) = ");
  private static final Pattern OPERATION = Pattern.compile("[^%]*? = [a-z_]+\\.([a-z_]+)\\b");
  private static final Pattern OPENER = Pattern.compile("\\{\\{|\\[\\[|\\[(?=%)");
  private static final int WIDEST_ALIGNED_LABEL = 20;

  private final Habits habits;
  private final List<Segment> segments = new ArrayList<>();
  private final Map<String, String> aliases = new HashMap<>();
  private final List<Expectation> newAliases = new ArrayList<>();

  /** The variables of the values in each open region, innermost first. */
  private final Deque<Map<String, String>> regions = new ArrayDeque<>();

  private final Map<String, Integer> counts = new HashMap<>();
  private int aliasCount;

  private MlirScriptChecks(Habits habits) {
    this.habits = habits;
  }

  static List<Segment> of(String output, Habits habits) {
    MlirScriptChecks reader = new MlirScriptChecks(habits);
    output.lines().map(line -> Comments.without("//", line)).forEach(reader::read);
    return reader.segments;
  }

  private void read(String line) {
    String code = line.strip();
    Matcher alias = ALIAS.matcher(line);
    if (alias.lookingAt() && habits.checksAliases()) {
      aliases.put(alias.group(1), "$ATTR_" + aliasCount++);
      newAliases.add(Expectation.of(Kind.PLAIN, code, parts(code, false)));
      return;
    }
    if (code.startsWith("}")) {
      regions.poll();
    }
    int depth = regions.size();
    if (code.endsWith("{")) {
      regions.push(new HashMap<>());
    }
    if (depth == 0 || code.isEmpty()) {
      return;
    }
    int indent = line.indexOf(code);
    boolean starts =
        segments.isEmpty() || (depth == 1 && code.endsWith("{") && code.charAt(0) != '}');
    if (starts) {
      counts.clear();
      segments.add(new Segment(List.copyOf(newAliases), heading(code, indent)));
      newAliases.clear();
    } else {
      segments
          .get(segments.size() - 1)
          .lines()
          .add(Expectation.inBody(Kind.PLAIN, indent, code, parts(code, false)));
    }
  }

  /** A label up to the first value, and a further check from each value on. */
  private List<Expectation> heading(String code, int indent) {
    List<Expectation> checks = new ArrayList<>();
    String[] pieces = code.split("(?=%)", -1);
    int width = indent + pieces[0].length();
    int end = 0;
    for (String piece : pieces) {
      end += piece.length();
      boolean isLabel = checks.isEmpty();
      int gap = isLabel ? 1 + indent : 2 + (width <= WIDEST_ALIGNED_LABEL ? width : 4);
      String text = piece.strip();
      List<CheckPart> parts = new ArrayList<>(parts(text, true));
      if (isLabel) {
        // A label can hold no variable.
        parts.replaceAll(part -> part instanceof Captured ? CheckPart.regex("[^ ,]+") : part);
      } else if (code.indexOf(text.replaceFirst("^%[\\w.$-]+", ""), end) >= 0) {
        // The script's wildcard would run on to a later parameter of the same type.
        parts.replaceAll(part -> part instanceof Captured value ? uptoColon(value) : part);
      }
      checks.add(new Expectation(isLabel ? Kind.LABEL : Kind.SAME, " ".repeat(gap), text, parts));
    }
    return checks;
  }

  private static Captured uptoColon(Captured value) {
    return value.shared()
        ? value
        : new Captured(value.value(), value.name(), "[^:]*", false, value.start(), value.end());
  }

  private List<CheckPart> parts(String code, boolean isHeading) {
    List<CheckPart> parts = new ArrayList<>();
    int copied = 0;
    for (Name name : MLIR.names().in(code)) {
      int start = name.end() - name.key().length() + 1;
      String alias = aliases.get(name.key());
      if (alias != null || name.key().startsWith("%")) {
        String variable = alias != null ? alias : variable(name, code, isHeading);
        parts.add(new Quoted(code.substring(copied, start)));
        String regex = alias != null ? ".+" : ".*";
        parts.add(new Captured(variable, variable, regex, alias != null, start, name.end()));
        copied = name.end();
      }
    }
    parts.add(new Quoted(code.substring(copied)));
    return Wildcards.replace(
        parts,
        OPENER,
        opener -> List.of(new Spelt("{{" + opener.group().replaceAll("\\W", "\\\\$0") + "}}")));
  }

  private String variable(Name value, String code, boolean isHeading) {
    for (Map<String, String> region : regions) {
      if (region.containsKey(value.key())) {
        return region.getOrDefault(value.key(), "");
      }
    }
    Matcher operation = OPERATION.matcher(code).region(value.end(), code.length());
    String stem = habits.namesByOperation() && operation.lookingAt() ? operation.group(1) : "val";
    String name =
        habits.namesByOperation() && isHeading && Character.isLetter(value.key().charAt(1))
            ? value.key().substring(1).replaceAll("\\W", "_")
            : stem + "_" + (counts.merge(stem, 1, Integer::sum) - 1);
    // The results of an operation outlive the region that it opens.
    boolean isResult = !isHeading && code.startsWith("%") && value.end() <= code.indexOf(" = ");
    int outward = isResult && code.endsWith("{") ? 1 : 0;
    String variable = name.toUpperCase(Locale.ROOT);
    regions.stream()
        .skip(outward)
        .findFirst()
        .ifPresent(region -> region.put(value.key(), variable));
    return variable;
  }
}
