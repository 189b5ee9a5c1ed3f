package dev.jlit.runner.shell.common;

import java.util.Set;

/** Tracks the words of one command, to find those that a shell will read as a script. */
final class ScriptArguments {
  private static final Set<String> SHELLS = Set.of("sh", "ash", "bash", "dash", "ksh", "zsh");

  private boolean sawShell;
  private boolean scriptIsNext;
  private boolean allAreScript;
  private boolean first = true;

  boolean nextIsScript() {
    return scriptIsNext || allAreScript;
  }

  void add(String word) {
    boolean option = word.startsWith("-");
    if (scriptIsNext) {
      scriptIsNext = option;
    } else if (sawShell && option && !word.startsWith("--") && word.contains("c")) {
      scriptIsNext = true;
      sawShell = false;
    } else if (first && word.equals("trap")) {
      scriptIsNext = true;
    } else {
      sawShell |= SHELLS.contains(word.substring(word.lastIndexOf('/') + 1));
      allAreScript |= word.equals("eval") && first;
    }
    first &=
        word.equals("!")
            || word.equals("{")
            || word.equals("then")
            || word.equals("do")
            || word.equals("else");
  }
}
