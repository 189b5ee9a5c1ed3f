package dev.jlit.runner.rewrite.setup;

import dev.jlit.runner.os.process.Programs;
import dev.jlit.runner.suite.config.Config;
import dev.jlit.runner.suite.config.Substitution;
import dev.jlit.runner.suite.config.Tool;
import dev.jlit.runner.suite.config.tools.ToolSubstitutions;
import dev.jlit.runner.util.OneWord;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns what {@code ToolSubst} made of a config's tools into {@code [tools]} tables. */
final class ToolTables {
  /** A name between ToolSubst's usual guards. */
  private static final Pattern TOOL_SUBST =
      Pattern.compile(
          Pattern.quote("(?<!(\\.|\\-|\\^|/|\\\\|<))")
              + "(%?)\\\\b([\\w-]+)\\\\b"
              + Pattern.quote("(?!(\\-|\\.))"));

  private static final Pattern BUILT_IN_AFTER_PIPE = Pattern.compile("\\\\\\| \\\\b(\\w+)\\\\b");

  /** One ToolSubst: its key, such as {@code %clang} or {@code llc}, and what that becomes. */
  private record Use(Substitution source, String key, String command) {
    String name() {
      return key.replace("%", "");
    }
  }

  private final Config config;
  private final Map<String, String> programs = new LinkedHashMap<>();
  private final Set<String> bare = new TreeSet<>();
  private final List<Substitution> rest = new ArrayList<>();

  /** Takes the tools out of {@code all}, apart from the inherited ones. */
  ToolTables(Config config, List<Substitution> inherited, List<Substitution> all) {
    this.config = config;
    List<Use> uses = new ArrayList<>();
    for (Substitution substitution : all) {
      Use use = inherited.contains(substitution) ? null : useIn(substitution);
      if (use != null && !use.command().equals(use.key())) {
        uses.add(use);
      }
    }
    List<Use> others = new ArrayList<>(uses);
    others.removeIf(this::declare);
    others.removeIf(this::comesWithATool);
    Map<Substitution, Substitution> plain = new HashMap<>();
    for (Use use : others) {
      plain.put(use.source(), isSafeAsText(use, uses) ? asText(use) : use.source());
    }
    for (Substitution substitution : all) {
      boolean isTool = !inherited.contains(substitution) && useIn(substitution) != null;
      if (!isTool || plain.containsKey(substitution)) {
        rest.add(plain.getOrDefault(substitution, substitution));
      }
    }
  }

  /** The substitutions that the tables do not give. */
  List<Substitution> rest() {
    return rest;
  }

  /** {@code quoted} writes a path as a TOML value. */
  String text(Path folder, UnaryOperator<String> quoted) {
    StringBuilder text = new StringBuilder();
    programs.forEach(
        (name, program) -> {
          text.append("\n[tools." + TomlText.key(name) + "]\n");
          String file = String.valueOf(Path.of(program).getFileName());
          String path = Programs.pathVariable(config.environment());
          if (!Programs.find(file, path, folder).equals(Optional.of(Path.of(program)))) {
            text.append("names = [" + quoted.apply(program) + "]\n");
          } else if (!file.equals(name)) {
            text.append("names = [" + TomlText.string(file) + "]\n");
          }
          text.append(bare.contains(name) ? "bare = true\n" : "");
          text.append("version_args = []\n");
        });
    return text.toString();
  }

  private static @Nullable Use useIn(Substitution substitution) {
    Matcher tool = TOOL_SUBST.matcher(substitution.pattern());
    Matcher piped = BUILT_IN_AFTER_PIPE.matcher(substitution.pattern());
    String key =
        tool.matches()
            ? tool.group(1) + tool.group(2)
            : piped.matches() ? "| " + piped.group(1) : "";
    return key.isEmpty()
        ? null
        : new Use(substitution, key, OneWord.reveal(substitution.apply(key)));
  }

  /** A key that stands for a program alone is a tool. */
  private boolean declare(Use use) {
    boolean isProgram = config.tools().stream().map(Tool::path).anyMatch(use.command()::equals);
    if (!isProgram
        || use.key().startsWith("|")
        || !programs.computeIfAbsent(use.name(), name -> use.command()).equals(use.command())) {
      return false;
    }
    if (use.key().equals(use.name())) {
      bare.add(use.name());
    }
    return true;
  }

  /** As {@code %clangxx} comes with clang. */
  private boolean comesWithATool(Use use) {
    return programs.entrySet().stream()
        .flatMap(
            tool ->
                ToolSubstitutions.of(tool.getKey(), Path.of(tool.getValue()), Map.of()).stream())
        .filter(given -> given.pattern().equals(use.key()) && !use.key().equals("%clang_cc1"))
        .anyMatch(given -> OneWord.reveal(given.replacement()).equals(use.command()));
  }

  /** Plain text would also match inside a longer name, or without the sign inside any word. */
  private static boolean isSafeAsText(Use use, List<Use> all) {
    return use.key().startsWith("%")
        && all.stream()
            .noneMatch(other -> !other.equals(use) && ("%" + other.name()).startsWith(use.key()));
  }

  /** A program with arguments is written through its tool, if it has one. */
  private Substitution asText(Use use) {
    String command =
        programs.entrySet().stream()
            .filter(tool -> use.command().startsWith(tool.getValue() + " "))
            .map(tool -> "%" + tool.getKey() + use.command().substring(tool.getValue().length()))
            .min(Comparator.comparingInt(String::length))
            .orElse(use.command());
    return Substitution.literal(use.key(), command);
  }
}
