package dev.jlit.runner.lint;

import dev.jlit.filecheck.FileCheck;
import dev.jlit.filecheck.InvalidChecksException;
import dev.jlit.filecheck.Options;
import dev.jlit.runner.script.Script;
import dev.jlit.runner.shell.Shell;
import java.util.List;
import java.util.Objects;

/** Finds malformed patterns of {@code --implicit-check-not}, which FileCheck does not refuse. */
final class ImplicitNotRule {
  private static final String FLAG = "-implicit-check-not";

  private ImplicitNotRule() {}

  static void apply(LintedFile file, List<Script.Run> runs) {
    for (Script.Run run : runs) {
      if (!run.command().contains(FLAG)) {
        continue;
      }
      for (List<String> words : Shell.commands(run.command())) {
        for (int i = 0; i < words.size(); i++) {
          String word = words.get(i).startsWith("--") ? words.get(i).substring(1) : words.get(i);
          if (word.startsWith(FLAG + "=")) {
            check(file, run, word.substring(FLAG.length() + 1));
          } else if (word.equals(FLAG) && i + 1 < words.size()) {
            check(file, run, words.get(++i));
          }
        }
      }
    }
  }

  private static void check(LintedFile file, Script.Run run, String pattern) {
    // What a shell or a late substitution fills in cannot be judged from here.
    if (pattern.contains("${") || pattern.contains("$(") || pattern.contains("%")) {
      return;
    }
    try {
      FileCheck.compile("", Options.builder().implicitCheckNot(pattern).build());
    } catch (InvalidChecksException e) {
      String fault = Objects.requireNonNull(e.result().problem()).message();
      String message = "FileCheck searches only for the text before this pattern's fault: " + fault;
      file.reportWord(run.line(), run.lastLine(), FLAG, true, Rule.MALFORMED_IMPLICIT_NOT, message);
    }
  }
}
