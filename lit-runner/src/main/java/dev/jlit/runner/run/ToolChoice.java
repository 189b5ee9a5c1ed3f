package dev.jlit.runner.run;

import java.util.Set;

/** Whose FileCheck, not, count and split-file the tests get. */
public enum ToolChoice {
  /** Ours, unless a config found one that is newer than ours or in the suite's own build tree. */
  AUTO,
  BUILTIN,
  EXTERNAL;

  /** The commands that the choice is about. */
  public static final Set<String> TOOLS = Set.of("FileCheck", "not", "count", "split-file");
}
