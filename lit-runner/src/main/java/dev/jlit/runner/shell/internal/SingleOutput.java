package dev.jlit.runner.shell.internal;

import dev.jlit.runner.shell.common.FileCheckTool;
import dev.jlit.runner.shell.common.Independence;
import dev.jlit.runner.shell.common.ShellOptions;
import dev.jlit.runner.shell.syntax.Syntax.Command;
import dev.jlit.runner.shell.syntax.Syntax.Pipeline;
import dev.jlit.runner.shell.syntax.Syntax.Redirection;
import dev.jlit.runner.shell.syntax.Syntax.Word;
import dev.jlit.runner.util.OneWord;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Recognises the scripts that never hold two outputs at once, and so cannot compare any. They run
 * one program, which overwrites at most one file, and otherwise only FileCheck, which may read
 * that.
 */
final class SingleOutput {
  private final String outputFolder;
  private final Set<String> programs = new HashSet<>();
  private final Set<String> files = new HashSet<>();

  private SingleOutput(ShellOptions options) {
    outputFolder = outputFolderOf(options);
  }

  /** Every spelling of %t and %T holds this name, as does one written by hand. */
  private static String outputFolderOf(ShellOptions options) {
    return String.valueOf(Objects.requireNonNull(options.scriptFile().getParent()).getFileName());
  }

  static boolean holdsFor(List<List<Pipeline>> lines, ShellOptions options) {
    SingleOutput script = new SingleOutput(options);
    for (List<Pipeline> line : lines) {
      for (Pipeline pipeline : line) {
        if (!script.admits(pipeline.commands())) {
          return false;
        }
      }
    }
    return script.programs.size() == 1 && script.files.size() <= 1;
  }

  /** The arguments of such a script's program, with the one file that it may write left out. */
  static List<String> apartFromOutput(List<String> args, ShellOptions options) {
    String outputFolder = outputFolderOf(options);
    List<String> others = new ArrayList<>();
    for (String arg : args) {
      others.add(arg.contains(outputFolder) ? "-" : arg);
    }
    return others;
  }

  private boolean admits(List<Command> pipeline) {
    Command first = pipeline.get(0);
    if (pipeline.size() == 1) {
      return isFileCheck(first) ? admitsLoneCheck(first) : admitsProgram(first);
    }
    Command second = pipeline.get(1);
    for (Word word : second.words()) {
      if (isOwn(word)) {
        return false;
      }
    }
    return pipeline.size() == 2
        && admitsProgram(first)
        && isFileCheck(second)
        && second.redirections().isEmpty();
  }

  private boolean admitsLoneCheck(Command command) {
    List<Word> words = new ArrayList<>(command.words());
    for (Redirection redirection : command.redirections()) {
      words.add(redirection.target());
    }
    for (Word word : words) {
      if (isOwn(word)) {
        files.add(
            word.text().startsWith("-")
                ? word.text().substring(word.text().indexOf('=') + 1)
                : word.text());
      }
    }
    return !Independence.changesFiles(command);
  }

  private boolean admitsProgram(Command command) {
    programs.add(command.name());
    boolean overwrites = false;
    for (Word word : command.words()) {
      if (!admits(word, overwrites)) {
        return false;
      }
      overwrites = word.text().equals("-o");
    }
    for (Redirection redirection : command.redirections()) {
      if (redirection.operator().symbol().contains(">>")
          || !admits(redirection.target(), redirection.writesFile())) {
        return false;
      }
    }
    return command.body().isEmpty() && !Independence.namesFileChanger(command);
  }

  private boolean admits(Word word, boolean overwritten) {
    if (!overwritten || word.text().equals("-") || word.text().equals("/dev/null")) {
      return !isOwn(word);
    }
    files.add(word.text());
    return isOwn(word) && !word.glob();
  }

  private boolean isOwn(Word word) {
    return word.glob() || OneWord.reveal(word.text()).contains(outputFolder);
  }

  private static boolean isFileCheck(Command command) {
    return command.name().equals(FileCheckTool.NAME);
  }
}
