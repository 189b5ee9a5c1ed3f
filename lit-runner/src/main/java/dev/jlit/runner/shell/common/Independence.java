package dev.jlit.runner.shell.common;

import dev.jlit.runner.os.process.DeviceDemand;
import dev.jlit.runner.shell.syntax.CommandPrefix;
import dev.jlit.runner.shell.syntax.ShellText;
import dev.jlit.runner.shell.syntax.Syntax.Command;
import dev.jlit.runner.shell.syntax.Syntax.Pipeline;
import dev.jlit.runner.shell.syntax.Syntax.Redirection;
import dev.jlit.runner.shell.syntax.Syntax.SyntaxException;
import dev.jlit.runner.shell.syntax.Syntax.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Judges whether a line can affect another. When in doubt, it can. */
public final class Independence {
  /** These count as any word, since {@code xargs} and others run their arguments. */
  static final Set<String> FILE_CHANGERS =
      Set.of(
          "bash",
          "chmod",
          "chown",
          "cp",
          "dash",
          "dd",
          "gunzip",
          "gzip",
          "install",
          "ln",
          "mkdir",
          "mkfifo",
          "mv",
          "patch",
          "rm",
          "rmdir",
          "sh",
          "split-file",
          "tar",
          "tee",
          "touch",
          "truncate",
          "unzip",
          "zip",
          "zsh");

  /** With these, a line for bash may change that shell's state, or hide a command that does. */
  private static final Set<String> BASH_WORDS =
      Set.of(
          ".",
          "alias",
          "case",
          "declare",
          "eval",
          "exec",
          "exit",
          "for",
          "function",
          "if",
          "let",
          "mapfile",
          "read",
          "readonly",
          "set",
          "shopt",
          "source",
          "trap",
          "typeset",
          "until",
          "while",
          "{");

  /** The commands that change the shell's own state. */
  public static final Set<String> STATE_CHANGERS =
      Set.of("cd", "pushd", "popd", "export", "unset", "umask", "ulimit");

  private Independence() {}

  public static boolean holdsFor(ShellText line) {
    if (!DeviceDemand.in(line.text()).isNone()) {
      return false; // A test has one loan of devices at a time.
    }
    try {
      for (Pipeline pipeline : line.pipelines()) {
        for (Command command : pipeline.commands()) {
          if (changesState(command) || changesFiles(command) || namesOutput(command)) {
            return false;
          }
        }
      }
      return true;
    } catch (SyntaxException e) {
      return false;
    }
  }

  /** The files after {@code -o}, as in {@code clang -o a.o}, unless that is a dry run. */
  public static List<String> outputsNamedIn(List<String> words) {
    List<String> outputs = new ArrayList<>();
    boolean follows = false;
    for (String word : words) {
      if (word.equals("-###") || word.equals("--dryrun")) {
        return List.of();
      }
      String name = word.startsWith("-o=") ? word.substring("-o=".length()) : follows ? word : "-";
      if (!name.startsWith("-") && !name.equals("/dev/null")) {
        outputs.add(name);
      }
      follows = word.equals("-o");
    }
    return outputs;
  }

  private static boolean changesState(Command command) {
    String name = command.name();
    return name.isEmpty()
        || CommandPrefix.isAssignment(name)
        || name.contains("(")
        || STATE_CHANGERS.contains(name)
        || BASH_WORDS.contains(name);
  }

  public static boolean changesFiles(Command command) {
    for (Redirection redirection : command.redirections()) {
      if (redirection.writesFile()) {
        return true;
      }
    }
    return namesFileChanger(command);
  }

  /** Whether it names a program whose job is to change files, or one that runs scripts. */
  public static boolean namesFileChanger(Command command) {
    boolean sed = false;
    for (Word word : command.words()) {
      String text = word.text();
      String program = text.substring(text.lastIndexOf('/') + 1);
      boolean inPlace = sed && (text.startsWith("-i") || text.startsWith("--in-place"));
      if (inPlace || text.equals("-delete") || FILE_CHANGERS.contains(program)) {
        return true;
      }
      sed |= program.equals("sed");
    }
    return false;
  }

  private static boolean namesOutput(Command command) {
    List<String> words = new ArrayList<>();
    for (Word word : command.words()) {
      words.add(word.text());
    }
    return !outputsNamedIn(words).isEmpty();
  }
}
