package dev.jlit.runner.suite.script;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Picks the branches of {@code %if} by a config's features, and remembers what was asked. */
final class Branches implements Conditionals.Choice {
  /** With more conditions than this on one line, some of them vary together. */
  private static final int INDEPENDENT_CONDITIONS = 8;

  private final Conditionals.Choice byFeatures;
  private final Set<Condition> asked = new LinkedHashSet<>();
  private final List<String> texts = new ArrayList<>();

  /** One bit for each of {@link #texts}; negative to follow the features. */
  private int forced = -1;

  Branches(Conditionals.Choice byFeatures) {
    this.byFeatures = byFeatures;
  }

  @Override
  public boolean holds(Condition condition) throws ScriptException {
    asked.add(condition);
    if (forced < 0) {
      return byFeatures.holds(condition);
    }
    if (!texts.contains(condition.text())) {
      texts.add(condition.text());
    }
    return (forced >> (texts.indexOf(condition.text()) % INDEPENDENT_CONDITIONS) & 1) == 1;
  }

  List<Condition> asked() {
    return List.copyOf(asked);
  }

  /** An expansion of one line, which asks this for its branches. */
  interface LineExpansion {
    String expand() throws ScriptException;
  }

  /** What a line becomes under each combination of its own conditions. */
  Set<String> everyWay(LineExpansion line) throws ScriptException {
    Set<String> results = new LinkedHashSet<>();
    texts.clear();
    try {
      for (forced = 0; forced < 1 << Math.min(texts.size(), INDEPENDENT_CONDITIONS); forced++) {
        results.add(line.expand());
      }
    } finally {
      forced = -1;
    }
    return results;
  }

  /** Whether the last {@link #everyWay} tried every combination. */
  boolean triedAll() {
    return texts.size() <= INDEPENDENT_CONDITIONS;
  }
}
