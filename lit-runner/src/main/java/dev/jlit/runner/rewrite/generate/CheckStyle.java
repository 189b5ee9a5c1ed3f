package dev.jlit.runner.rewrite.generate;

import dev.jlit.runner.rewrite.text.RefusedUpdateException;
import dev.jlit.runner.suite.script.UpdateScriptNote;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Whose checks a test has: ours, or those of one of LLVM's scripts with the options it names. */
final class CheckStyle {
  static final CheckStyle OWN = new CheckStyle(null, List.of(), "", new BitSet());

  private static final Pattern BAN =
      Pattern.compile("(?m)^[^\\w\\n]*(?:NOTE: *)?Do not autogenerate");
  private static final String ARGUMENTS = "UTC_ARGS:";
  private static final Pattern DISABLING = Pattern.compile(ARGUMENTS + ".*--disable");
  private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|(-[^\\s=]+)=?|(\\S+)");
  private static final Set<String> SWITCHES = Set.of("--disable", "--enable");

  private record Option(String name, List<String> values) {}

  private final @Nullable LlvmScript script;

  /** In the order of the header. */
  private final List<Option> options;

  private final String test;
  private final BitSet disabled;
  private final int version;
  private final Map<String, Boolean> sightings = new HashMap<>();

  private CheckStyle(
      @Nullable LlvmScript script, List<Option> options, String test, BitSet disabled) {
    this.script = script;
    this.options = options;
    this.test = test;
    this.disabled = disabled;
    version = valuesOf("--version").stream().mapToInt(Integer::parseInt).max().orElse(1);
  }

  /** Whether one of the scripts wrote the test, or is told to keep out of it. */
  static boolean speaksToLlvmsScripts(String test) {
    return UpdateScriptNote.scriptIn(test).isPresent()
        || BAN.matcher(test).find()
        || DISABLING.matcher(test).find();
  }

  /** Refuses what {@link #of} refuses. */
  static void requireWritable(String test) throws RefusedUpdateException {
    of(test);
  }

  static CheckStyle of(String test) throws RefusedUpdateException {
    Optional<String> script = UpdateScriptNote.scriptIn(test);
    if (BAN.matcher(test).find()) {
      throw new RefusedUpdateException("it says \"Do not autogenerate\"");
    } else if (script.isPresent()) {
      return read(LlvmScript.named(script.get()), test);
    } else if (DISABLING.matcher(test).find()) {
      throw new RefusedUpdateException(
          "it has `UTC_ARGS: --disable`, and names no script whose checks jlit can write");
    }
    return OWN;
  }

  private static CheckStyle read(LlvmScript script, String test) throws RefusedUpdateException {
    List<Option> options = new ArrayList<>();
    BitSet disabled = new BitSet();
    List<String> lines = test.lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      for (Option option : optionsIn(lines.get(i))) {
        String name = option.name();
        boolean implemented = script.takes(name, option.values());
        if (SWITCHES.contains(name)) {
          disabled.set(i, lines.size() + 1, name.equals("--disable"));
        } else if (implemented && UpdateScriptNote.scriptIn(lines.get(i)).isPresent()) {
          options.add(option);
        } else {
          String values = script.knows(name) ? String.join(" ", option.values()) : "";
          throw new RefusedUpdateException(
              "jlit cannot write the checks of %s %s%s"
                  .formatted(
                      script.file(),
                      (name + " " + values).strip(),
                      implemented ? " from line " + (i + 1) + " on" : ""));
        }
      }
    }
    return new CheckStyle(script, options, test, disabled);
  }

  private static List<Option> optionsIn(String line) {
    List<Option> options = new ArrayList<>();
    int start = line.indexOf(ARGUMENTS);
    Matcher word = WORD.matcher(start < 0 ? "" : line.substring(start + ARGUMENTS.length()));
    while (word.find()) {
      String text = word.group(word.group(1) != null ? 1 : word.group(2) != null ? 2 : 3);
      if (word.group(2) != null || options.isEmpty()) {
        options.add(new Option(text, new ArrayList<>()));
      } else {
        options.get(options.size() - 1).values().add(text);
      }
    }
    return options;
  }

  /** Whether any of these lines stands between {@code --disable} and {@code --enable}. */
  boolean disables(int from, int to) {
    return !disabled.get(from, to).isEmpty();
  }

  boolean isOwn() {
    return script == null;
  }

  boolean isOf(LlvmScript other) {
    return script == other;
  }

  boolean has(String option) {
    return options.stream().anyMatch(each -> each.name().equals(option));
  }

  private List<String> valuesOf(String option) {
    return options.stream()
        .filter(each -> each.name().equals(option))
        .flatMap(each -> each.values().stream())
        .toList();
  }

  int version() {
    return version;
  }

  boolean checksAllGlobals() {
    List<String> which = valuesOf("--check-globals");
    return has("--check-globals") && (which.isEmpty() || which.contains("all"));
  }

  /** Whether values, blocks and nodes of IR are checked as text. */
  boolean preservesNames() {
    return has("-p") || has("--preserve-names");
  }

  /** What goes before the variable of a value whose name looks made up, as {@code %tmp1} does. */
  String namePrefix() {
    return String.join("", valuesOf("--prefix-filecheck-ir-name"));
  }

  /** Whether the test holds this text anywhere, which shows a habit of its generator. */
  boolean shows(String text) {
    return !isOwn() && sightings.computeIfAbsent(text, test::contains);
  }

  /** Tells whether the checks of a function may be written. */
  Predicate<String> selection() throws RefusedUpdateException {
    List<String> names = valuesOf("--function");
    List<Pattern> regexes = regexesOf("--functions");
    return function ->
        (names.isEmpty() || names.contains(function))
            && (regexes.isEmpty()
                || regexes.stream()
                    .anyMatch(
                        r ->
                            r.matcher(SourceMap.sourceName(function)).find()
                                || r.matcher(function).find()));
  }

  LineFilter filter() throws RefusedUpdateException {
    List<LineFilter.Rule> rules = new ArrayList<>();
    for (Option option : options) {
      boolean keeps = option.name().equals("--filter");
      if (keeps || option.name().equals("--filter-out")) {
        rules.add(
            new LineFilter.Rule(compile(option.name(), String.join(" ", option.values())), keeps));
      }
    }
    return new LineFilter(rules, regexesOf("--filter-out-after"));
  }

  List<Pattern> replacements() throws RefusedUpdateException {
    return regexesOf("--replace-value-regex");
  }

  private List<Pattern> regexesOf(String option) throws RefusedUpdateException {
    List<Pattern> regexes = new ArrayList<>();
    for (String value : valuesOf(option)) {
      regexes.add(compile(option, value));
    }
    return regexes;
  }

  private static Pattern compile(String option, String regex) throws RefusedUpdateException {
    try {
      return Pattern.compile(regex);
    } catch (PatternSyntaxException e) {
      throw new RefusedUpdateException("cannot read " + option + " " + regex);
    }
  }
}
