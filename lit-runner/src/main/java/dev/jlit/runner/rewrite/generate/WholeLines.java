package dev.jlit.runner.rewrite.generate;

import dev.jlit.filecheck.Check.Kind;
import dev.jlit.runner.rewrite.generate.CheckPart.Captured;
import dev.jlit.runner.rewrite.generate.CheckPart.Quoted;
import dev.jlit.runner.toolchain.functions.Comments;
import dev.jlit.runner.toolchain.functions.Dialect;
import dev.jlit.runner.toolchain.functions.FunctionText;
import dev.jlit.runner.toolchain.functions.Names.Name;
import dev.jlit.runner.toolchain.functions.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Our own checks for consecutive lines of code, in any dialect. Each covers its whole line, but for
 * the comment, and only comments may come between two.
 */
final class WholeLines {
  /** The pattern of the NOT that lets comments pass. */
  static final Pattern ONLY_COMMENTS = Pattern.compile("\\{\\{\\^ \\*\\[\\^ .?]}}");

  /** FileCheck can refer to only nine groups of the same pattern, and wildcards count. */
  private static final int EARLY_VARIABLES = 5;

  private static final String NEXT_LINE = "[[:space:]]+";

  private final List<String> lines;
  private final Dialect dialect;
  private final Optional<String> marker;
  private final Function<Name, Optional<String>> sharedVariables;
  private final Map<String, String> ownVariables = new HashMap<>();
  private final List<Expectation> checks = new ArrayList<>();

  /** What goes before the name of a new variable; empty while names get no variables. */
  private Optional<String> scope = Optional.empty();

  /** {@code sharedVariables} hears of each name, and has a variable for those that others use. */
  WholeLines(
      List<String> lines,
      Dialect dialect,
      Optional<String> marker,
      Function<Name, Optional<String>> sharedVariables) {
    this.lines = lines;
    this.dialect = dialect;
    this.marker = marker;
    this.sharedVariables = sharedVariables;
  }

  /** One line that needs no dialect. */
  static Expectation of(Kind kind, String line) {
    String code = Expectation.squeezed(line);
    String end = line.stripTrailing().equals(line) ? "$" : " *$";
    return Expectation.of(kind, code, List.of(start(line), new Quoted(code), CheckPart.regex(end)));
  }

  List<Expectation> function(FunctionText function) {
    Span extent = dialect.extent(lines, function);
    int heading = function.start();
    if (extent.start() < heading) {
      // A label ends the life of other variables under --enable-var-scope.
      scope = Optional.of("$");
      String first = lines.get(extent.start());
      if (code(first).contains(function.name())) {
        add(Kind.PLAIN, first, false);
      } else {
        // Only its comment tells this function's constants from another's.
        checks.add(aligned(first, of(Kind.PLAIN, first)));
      }
      int settings = dialect.settingsAbove(lines, extent.start());
      if (settings < extent.start()) {
        checks.set(0, precededBy(lines.subList(settings, extent.start()), checks.get(0)));
      }
      follow(extent.start() + 1, heading);
    }
    scope = Optional.of("");
    label(lines.get(heading), function.name());
    int body = heading + function.heading().size();
    for (int i = heading + 1; i < body; i++) {
      add(Kind.NEXT, lines.get(i), i == body - 1);
    }
    follow(body, extent.end());
    String last = lines.get(extent.end() - 1);
    if (code(last).isEmpty() && !lines.get(extent.end() - 2).matches("\\s*\\.(size|cfi_endp).*")) {
      // Nothing else marks the end.
      checks.add(aligned(" ", of(Kind.NEXT, last)));
    }
    return checks;
  }

  /** One pattern, since only the last line tells these from those of another function. */
  private Expectation precededBy(List<String> above, Expectation check) {
    List<CheckPart> parts = new ArrayList<>(List.of(start(above.get(0))));
    StringBuilder actual = new StringBuilder();
    for (String line : above) {
      String code = Expectation.squeezed(code(line));
      actual.append(code).append('\n');
      parts.add(new Quoted(code));
      parts.add(CheckPart.regex(rest(line, false) + NEXT_LINE));
    }
    parts.addAll(check.parts().subList(1, check.parts().size()));
    return new Expectation(check.kind(), check.gap(), actual + check.actual(), parts);
  }

  /** The first {@code identifying} lines are one pattern, so that it passes over their like. */
  List<Expectation> definition(Kind kind, Span span, int identifying) {
    scope = kind == Kind.DAG ? Optional.empty() : Optional.of("");
    List<CheckPart> parts = new ArrayList<>(List.of(start(lines.get(span.start()))));
    List<String> joined = lines.subList(span.start(), span.start() + identifying);
    List<String> codes = joined.stream().map(line -> Expectation.squeezed(code(line))).toList();
    for (int i = 0; i < identifying; i++) {
      String code = codes.get(i);
      parts.addAll(parts(code, dialect.names().in(code), 0, code.length()));
      String rest = rest(joined.get(i), false);
      parts.add(CheckPart.regex(rest + (i == identifying - 1 ? "$" : NEXT_LINE)));
    }
    checks.add(aligned(joined.get(0), Expectation.of(kind, String.join("\n", codes), parts)));
    follow(span.start() + identifying, span.end());
    return checks;
  }

  private void follow(int from, int to) {
    int next = from;
    for (int i = from; i < to; i++) {
      if (code(lines.get(i)).isEmpty()) {
        continue;
      }
      boolean commented = lines.subList(next, i).stream().anyMatch(line -> !line.isEmpty());
      if (commented && !dialect.statesItsOffset(lines.get(i))) {
        String code = "^ *[^ " + marker.map(text -> text.substring(0, 1)).orElse("") + "]";
        checks.add(aligned(" ", Expectation.of(Kind.NOT, "", List.of(CheckPart.regex(code)))));
      } else if (!commented) {
        lines.subList(next, i).forEach(line -> checks.add(Expectation.quoting(Kind.EMPTY, "")));
      }
      add(commented ? Kind.PLAIN : Kind.NEXT, lines.get(i), false);
      next = i + 1;
    }
  }

  /** A label can hold no variable, so the parameters get a check of their own. */
  private void label(String line, String symbol) {
    String code = Expectation.squeezed(code(line));
    List<Name> names = dialect.names().in(code);
    int open = code.indexOf('(', Math.max(0, code.indexOf("@" + symbol)) + symbol.length()) + 1;
    boolean isCut = open > 0 && names.stream().anyMatch(n -> n.isMadeUp() && n.start() >= open);
    int cut = isCut ? open : code.length();
    List<CheckPart> parts = new ArrayList<>(List.of(start(line)));
    for (CheckPart part : parts(code, names, 0, cut)) {
      parts.add(part instanceof Captured name ? CheckPart.regex(name.regex()) : part);
    }
    if (!isCut) {
      parts.add(end(line, true));
    }
    checks.add(Expectation.of(Kind.LABEL, code.substring(0, cut), parts));
    if (isCut) {
      add(Kind.SAME, line, code, names, cut, false);
    }
  }

  private void add(Kind kind, String line, boolean mayGainComment) {
    String code = Expectation.squeezed(code(line));
    add(kind, line, code, dialect.names().in(code), 0, mayGainComment);
  }

  private void add(
      Kind kind, String line, String code, List<Name> names, int from, boolean mayGainComment) {
    int to = reach(code, names, from);
    List<CheckPart> parts = new ArrayList<>(List.of(from == 0 ? start(line) : start("")));
    parts.addAll(parts(code, names, from, to));
    if (to == code.length()) {
      parts.add(end(line, mayGainComment));
    }
    checks.add(
        aligned(from == 0 ? line : "", Expectation.of(kind, code.substring(from, to), parts)));
    if (to < code.length()) {
      add(Kind.SAME, line, code, names, to, mayGainComment);
    }
  }

  /** How far one pattern can go: not to a second mention of a variable that it defines late. */
  private int reach(String code, List<Name> names, int from) {
    Set<String> early = new HashSet<>();
    Set<String> late = new HashSet<>();
    for (Name name : names) {
      if (name.isMadeUp() && name.start() >= from && !ownVariables.containsKey(name.key())) {
        if (early.size() < EARLY_VARIABLES) {
          early.add(name.key());
        } else if (!early.contains(name.key()) && !late.add(name.key())) {
          return code.substring(0, name.start()).stripTrailing().length();
        }
      }
    }
    return code.length();
  }

  private List<CheckPart> parts(String code, List<Name> names, int from, int to) {
    List<CheckPart> parts = new ArrayList<>();
    int copied = from;
    for (Name name : names) {
      if (name.start() < from || name.end() > to) {
        continue;
      }
      Optional<String> shared = sharedVariables.apply(name);
      if (name.isMadeUp()) {
        parts.add(new Quoted(code.substring(copied, name.start())));
        parts.add(variable(name, shared, code.substring(name.start(), name.end()), from));
        copied = name.end();
      }
    }
    parts.add(new Quoted(code.substring(copied, to)));
    parts.removeIf(new Quoted("")::equals);
    return parts;
  }

  private CheckPart variable(Name name, Optional<String> shared, String madeUp, int offset) {
    String regex = name.kind().wildcard();
    if (shared.isEmpty() && scope.isEmpty()) {
      return CheckPart.regex(regex);
    }
    String variable =
        shared.orElseGet(
            () ->
                ownVariables.computeIfAbsent(
                    name.key(), key -> scope.orElseThrow() + wish(name.kind().role(), madeUp)));
    return new Captured(
        shared.orElse(name.key()),
        variable,
        regex,
        shared.isPresent(),
        name.start() - offset,
        name.end() - offset);
  }

  /** A label's number is no part of its name, since other functions change it. */
  private static String wish(String role, String madeUp) {
    String word = madeUp.replaceFirst("^%", "").replaceAll("\\W", "_").toUpperCase(Locale.ROOT);
    return word.matches("_*[A-Z].*") ? word : role.isEmpty() ? "TMP" + word : role;
  }

  private String code(String line) {
    return marker.map(text -> Comments.without(text, line)).orElseGet(line::stripTrailing);
  }

  private static CheckPart start(String line) {
    return CheckPart.regex(line.stripLeading().equals(line) ? "^" : "^ *");
  }

  private CheckPart end(String line, boolean mayGainComment) {
    return CheckPart.regex(rest(line, mayGainComment) + "$");
  }

  /** A regex for what follows the code of a line. */
  private String rest(String line, boolean mayGainComment) {
    String rest = line.substring(code(line).length());
    if (!rest.isBlank() || (rest.isEmpty() && mayGainComment && marker.isPresent())) {
      return "( +" + marker.orElseThrow().replace("*", "[*]") + ".*)?";
    }
    return rest.isEmpty() ? "" : " *";
  }

  /** Patterns start in one column, and are indented as their lines are. */
  private static Expectation aligned(String line, Expectation check) {
    int indent =
        line.replace("\t", "  ").length() - line.replace("\t", "  ").stripLeading().length();
    int suffix = check.kind() == Kind.PLAIN ? 0 : check.kind().name().length() + 1;
    int gap = "-LABEL ".length() - suffix + (indent == 1 ? 2 : indent);
    return new Expectation(check.kind(), " ".repeat(gap), check.actual(), check.parts());
  }
}
