package dev.jlit.runner.suite.script;

import dev.jlit.runner.shell.syntax.ShellText;
import dev.jlit.runner.suite.config.Config;
import dev.jlit.runner.suite.config.ScriptSettings;
import dev.jlit.runner.suite.config.Substitution;
import dev.jlit.runner.suite.config.TestPaths;
import dev.jlit.runner.support.JlitException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Applies substitutions to a script. One pass expands {@code %if}, then the test's definitions,
 * newest first, then the config's substitutions, then the built-in ones.
 */
final class Expander {
  /** Stands for {@code %%} until the last pass is over. It is a Unicode noncharacter. */
  private static final char ESCAPED_PERCENT = '\uFDEF';

  private static final int MAX_COMMAND_CHARS = 16 << 20;

  private final List<Substitution> substitutions;
  private final @Nullable BuiltinSubstitutions builtins;
  private final @Nullable Integer passLimit;
  private final Branches branches;
  private final boolean everyBranch;
  private final List<ExpandedRun> runs = new ArrayList<>();
  private final List<ScriptException> faults = new ArrayList<>();
  private @Nullable ScriptException obstacle;
  private boolean complete = true;

  private Expander(
      List<Substitution> substitutions,
      @Nullable BuiltinSubstitutions builtins,
      Conditionals.Choice features,
      @Nullable Integer passLimit,
      boolean everyBranch) {
    this.substitutions = new ArrayList<>(substitutions);
    this.builtins = builtins;
    this.passLimit = passLimit;
    this.branches = new Branches(features);
    this.everyBranch = everyBranch;
  }

  /** With {@code everyBranch}, a line is expanded once for each way through its {@code %if}s. */
  static Expansion expand(
      Script script,
      Config config,
      TestPaths paths,
      Conditionals.Choice features,
      boolean everyBranch) {
    List<Substitution> all = new ArrayList<>();
    List<Script.Step> steps = new ArrayList<>();
    ScriptSettings shell = config.script();
    if (shell != null) {
      all.addAll(shell.extraSubstitutions());
      for (String command : shell.preamble()) {
        steps.add(new Script.Run(0, 0, command));
      }
    }
    all.addAll(config.substitutions());
    steps.addAll(script.steps());
    BuiltinSubstitutions builtins =
        new BuiltinSubstitutions(paths.source(), paths.outputFolder(), paths.temporary());
    return new Expander(all, builtins, features, config.recursiveExpansionLimit(), everyBranch)
        .takeAll(steps);
  }

  /** Applies these substitutions, and none of a config. */
  static Expansion expand(
      List<Script.Step> steps,
      List<Substitution> substitutions,
      @Nullable BuiltinSubstitutions builtins,
      Set<String> features,
      @Nullable Integer passLimit) {
    return new Expander(
            substitutions, builtins, condition -> condition.holds(features), passLimit, false)
        .takeAll(steps);
  }

  private Expansion takeAll(List<Script.Step> steps) {
    for (Script.Step step : steps) {
      take(step);
    }
    return new Expansion(runs, branches.asked(), faults, obstacle, complete);
  }

  private void take(Script.Step step) {
    try {
      if (step instanceof Script.Definition definition) {
        define(definition);
      } else if (step instanceof Script.Run run && everyBranch) {
        for (String escaped : branches.everyWay(() -> expandFully(run.command(), run.line()))) {
          add(run, escaped);
        }
        complete &= branches.triedAll();
      } else if (step instanceof Script.Run run) {
        add(run, expandFully(run.command(), run.line()));
      }
    } catch (ScriptException e) {
      faults.add(e);
      obstruct(e);
    }
  }

  private void add(Script.Run run, String escaped) {
    runs.add(new ExpandedRun(run, escaped, new ShellText(escaped.replace(ESCAPED_PERCENT, '%'))));
  }

  private void obstruct(ScriptException reason) {
    if (obstacle == null) {
      obstacle = reason;
    }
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
    String text = Conditionals.expand(command, line, branches);
    for (Substitution substitution : substitutions) {
      try {
        text = escape(substitution.apply(text));
      } catch (JlitException e) {
        // The line cannot run here, but the rest of it can still be understood.
        obstruct(new ScriptException(line, String.valueOf(e.getMessage())));
        text = text.replace(substitution.pattern(), "missing-tool");
      }
      if (text.length() > MAX_COMMAND_CHARS) {
        throw new ScriptException(line, "the command grows past 16 MiB as it is substituted");
      }
    }
    text = DeviceSubstitution.apply(text, line, substitutions);
    return (builtins == null ? text : builtins.apply(text)).strip();
  }

  private static String escape(String text) {
    return text.contains("%%") ? text.replace("%%", String.valueOf(ESCAPED_PERCENT)) : text;
  }
}
