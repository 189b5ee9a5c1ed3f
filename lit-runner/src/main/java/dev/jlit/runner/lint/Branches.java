package dev.jlit.runner.lint;

import dev.jlit.runner.config.Config;
import dev.jlit.runner.config.Substitution;
import dev.jlit.runner.config.TestPaths;
import dev.jlit.runner.script.Condition;
import dev.jlit.runner.script.Expander;
import dev.jlit.runner.script.Script;
import dev.jlit.runner.script.ScriptException;
import dev.jlit.runner.support.JlitException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A script's commands on this machine, and on any other: along every branch of {@code %if}. */
final class Branches {
  /** With more conditions than this, some of them vary together. */
  private static final int INDEPENDENT_CONDITIONS = 8;

  private final Script script;
  private final Config config;
  private final TestPaths paths;
  private final Set<Condition> conditions = new LinkedHashSet<>();
  private final List<Script.Run> here;

  Branches(Script script, Config config, TestPaths paths) throws ScriptException {
    this.script = script;
    List<Substitution> lenient = new ArrayList<>();
    for (Substitution substitution : config.substitutions()) {
      lenient.add(new Lenient(substitution));
    }
    this.config = config.with(config.features(), lenient);
    this.paths = paths;
    here =
        Expander.expandKeepingEscapes(
            script,
            this.config,
            paths,
            condition -> {
              conditions.add(condition);
              return condition.holds(config.features());
            });
  }

  List<Script.Run> here() {
    return here;
  }

  List<Condition> conditions() {
    return List.copyOf(conditions);
  }

  /** Whether {@link #everywhere} tries every combination of the conditions. */
  boolean areAllTried() {
    return distinctConditions().size() <= INDEPENDENT_CONDITIONS;
  }

  Set<String> everywhere() throws ScriptException {
    Set<String> commands = new LinkedHashSet<>();
    here.forEach(run -> commands.add(run.command()));
    List<String> texts = distinctConditions();
    int bits = Math.min(texts.size(), INDEPENDENT_CONDITIONS);
    for (int combination = 0; bits > 0 && combination < 1 << bits; combination++) {
      int values = combination;
      for (Script.Run run :
          Expander.expandKeepingEscapes(
              script,
              config,
              paths,
              condition ->
                  (values >> Math.floorMod(texts.indexOf(condition.text()), bits) & 1) == 1)) {
        commands.add(run.command());
      }
    }
    return commands;
  }

  private List<String> distinctConditions() {
    return conditions.isEmpty()
        ? List.of()
        : conditions.stream().map(Condition::text).distinct().toList();
  }

  /** Lint must work where a tool is missing, so its substitution gives a plain word. */
  private record Lenient(Substitution original) implements Substitution {
    @Override
    public String pattern() {
      return original.pattern();
    }

    @Override
    public String replacement() {
      return original.replacement();
    }

    @Override
    public String apply(String text) {
      try {
        return original.apply(text);
      } catch (JlitException e) {
        return text.replace(pattern(), "missing-tool");
      }
    }
  }
}
