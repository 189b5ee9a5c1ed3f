package dev.jlit.runner.script;

import dev.jlit.runner.config.Config;
import dev.jlit.runner.config.ScriptSettings;
import dev.jlit.runner.config.Substitution;
import dev.jlit.runner.config.TestPaths;
import dev.jlit.runner.support.JlitException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Applies substitutions to a script. One pass expands {@code %if}, then the test's definitions,
 * newest first, then the config's substitutions, then the built-in ones.
 */
public final class Expander {
  /** Stands for {@code %%} until the last pass is over. It is a Unicode noncharacter. */
  public static final char ESCAPED_PERCENT = '\uFDEF';

  private static final int MAX_COMMAND_CHARS = 16 << 20;

  private final List<Substitution> substitutions = new ArrayList<>();
  private final List<String> preamble;
  private final BuiltinSubstitutions builtins;
  private final @Nullable Integer passLimit;
  private final Conditionals.Choice choice;

  private Expander(Config config, TestPaths paths, Conditionals.Choice choice) {
    ScriptSettings shell = config.script();
    if (shell != null) {
      substitutions.addAll(shell.extraSubstitutions());
      preamble = shell.preamble();
    } else {
      preamble = List.of();
    }
    substitutions.addAll(config.substitutions());
    this.builtins = new BuiltinSubstitutions(paths);
    this.passLimit = config.recursiveExpansionLimit();
    this.choice = choice;
  }

  /** The commands to run: the config's preamble, at line 0, and then the RUN lines. */
  public static List<Script.Run> expand(Script script, Config config, TestPaths paths)
      throws ScriptException {
    List<Script.Run> runs = new ArrayList<>();
    for (Script.Run run :
        expandKeepingEscapes(script, config, paths, test -> test.holds(config.features()))) {
      String command = run.command().replace(ESCAPED_PERCENT, '%');
      runs.add(new Script.Run(run.line(), run.lastLine(), command));
    }
    return runs;
  }

  /**
   * As {@link #expand}, for analysis: the caller picks the branches of {@code %if}, and a {@code %}
   * in the result is one that nothing substituted.
   */
  public static List<Script.Run> expandKeepingEscapes(
      Script script, Config config, TestPaths paths, Conditionals.Choice choice)
      throws ScriptException {
    Expander expander = new Expander(config, paths, choice);
    List<Script.Run> runs = new ArrayList<>();
    for (String command : expander.preamble) {
      runs.add(new Script.Run(0, 0, expander.expandFully(command, 0)));
    }
    for (Script.Step step : script.steps()) {
      if (step instanceof Script.Definition definition) {
        expander.define(definition);
      } else if (step instanceof Script.Run run) {
        String command = expander.expandFully(run.command(), run.line());
        runs.add(new Script.Run(run.line(), run.lastLine(), command));
      }
    }
    return runs;
  }

  private void define(Script.Definition definition) throws ScriptException {
    String name = definition.name();
    List<String> patterns = new ArrayList<>();
    int position = substitutions.size();
    for (int i = 0; i < substitutions.size(); i++) {
      if (substitutions.get(i).pattern().contains(name)) {
        patterns.add(substitutions.get(i).pattern());
        position = i;
      }
    }
    if (patterns.isEmpty() && BuiltinSubstitutions.defines(name)) {
      patterns.add(name);
    }
    String fault = fault(definition, patterns);
    if (fault != null) {
      throw new ScriptException(definition.line(), fault);
    }
    if (definition.redefines() && position < substitutions.size()) {
      substitutions.remove(position);
    }
    substitutions.add(
        definition.redefines() ? position : 0, Substitution.literal(name, definition.value()));
  }

  /** What is wrong with a definition, given the patterns that already contain its name. */
  private static @Nullable String fault(Script.Definition definition, List<String> patterns) {
    String name = definition.name();
    if (patterns.isEmpty()) {
      return definition.redefines() ? name + " is not defined yet; use DEFINE:" : null;
    }
    if (patterns.equals(List.of(name))) {
      return definition.redefines() ? null : name + " is already defined; use REDEFINE:";
    }
    return name + " is ambiguous: it occurs in the substitutions " + String.join(", ", patterns);
  }

  private String expandFully(String command, int line) throws ScriptException {
    String text = escape(command);
    if (passLimit == null) {
      return pass(text, line);
    }
    for (int passes = 0; ; passes++) {
      String expanded = pass(text, line);
      if (expanded.equals(text)) {
        return text;
      }
      if (passes >= passLimit) {
        throw new ScriptException(
            line, "substitutions still expand after recursiveExpansionLimit (" + passLimit + ")");
      }
      text = expanded;
    }
  }

  private String pass(String command, int line) throws ScriptException {
    String text = Conditionals.expand(command, line, choice);
    for (Substitution substitution : substitutions) {
      try {
        text = escape(substitution.apply(text));
      } catch (JlitException e) {
        throw new ScriptException(line, String.valueOf(e.getMessage()));
      }
      if (text.length() > MAX_COMMAND_CHARS) {
        throw new ScriptException(line, "the command grows past 16 MiB as it is substituted");
      }
    }
    return builtins.apply(text).strip();
  }

  private static String escape(String text) {
    return text.contains("%%") ? text.replace("%%", String.valueOf(ESCAPED_PERCENT)) : text;
  }
}
