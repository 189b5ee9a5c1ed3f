package dev.jlit.runner.suite.script;

import dev.jlit.runner.util.Truth;
import java.util.Set;

/** The features against which conditions are evaluated. */
interface Features {
  /** The names that hold, and that a regex may match. */
  Set<String> present();

  /** The answer for a name, or a regex, that finds nothing among those. */
  Truth beyondPresent(String name);

  /** Exactly these. */
  record Listed(Set<String> present) implements Features {
    @Override
    public Truth beyondPresent(String name) {
      return Truth.NO;
    }
  }
}
