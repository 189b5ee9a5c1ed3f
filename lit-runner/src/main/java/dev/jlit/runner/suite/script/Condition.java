package dev.jlit.runner.suite.script;

import dev.jlit.runner.util.Truth;
import java.util.Set;

/**
 * A boolean expression over features, such as {@code cuda && !target={{.*}}-windows{{.*}}}.
 *
 * @param line where it stands in the test file
 */
public record Condition(String text, int line) {
  /** Throws if the expression is malformed, whatever the features are. */
  public boolean holds(Set<String> features) throws ScriptException {
    return holds(new Features.Listed(features));
  }

  /** Also throws if it is undecided. */
  boolean holds(Features features) throws ScriptException {
    Truth truth = judge(features);
    if (truth.doubt().isPresent()) {
      throw new ScriptException(line, truth.doubt().get());
    }
    return truth.isYes();
  }

  Truth judge(Features features) throws ScriptException {
    return new ConditionParser(this, features).evaluate();
  }

  /** The feature names that it mentions, with any {@code {{regex}}} as written. */
  public Set<String> names() throws ScriptException {
    ConditionParser parser = new ConditionParser(this, new Features.Listed(Set.of()));
    parser.evaluate();
    return parser.names();
  }

  // Written out, since a record's own take tens of milliseconds to link.
  @Override
  public boolean equals(Object other) {
    return other instanceof Condition that && line == that.line && text.equals(that.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode() + line;
  }
}
