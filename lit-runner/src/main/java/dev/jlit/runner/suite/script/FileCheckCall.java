package dev.jlit.runner.suite.script;

import dev.jlit.filecheck.Options;
import dev.jlit.filecheck.cli.CommandLine;
import dev.jlit.filecheck.cli.RefusedArgumentsException;
import dev.jlit.runner.shell.syntax.ShellText;
import dev.jlit.runner.shell.syntax.Syntax.Command;
import dev.jlit.runner.shell.syntax.Syntax.Word;
import dev.jlit.runner.suite.config.TestPaths;
import dev.jlit.runner.util.OneWord;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A use of FileCheck on a RUN line, as FileCheck's own parser reads its arguments. Response files
 * and {@code FILECHECK_OPTS} are not read, since a command of the test may write or set them.
 *
 * @param command the command that holds it, which may be a wrapper's, such as {@code sh}
 * @param checkFile as given; "" if the arguments are refused or ask for help
 * @param options the defaults if the arguments are refused
 * @param refusal what FileCheck says about the arguments, or null if it takes them
 */
public record FileCheckCall(
    ExpandedRun run,
    Command command,
    List<String> arguments,
    String checkFile,
    Options options,
    @Nullable String refusal) {

  /** The calls on a line, also those in a quoted script such as that of {@code sh -c}. */
  static List<FileCheckCall> on(ExpandedRun run) {
    List<FileCheckCall> calls = new ArrayList<>();
    for (Command command : run.shell().commands()) {
      addCalls(run, command, command.call(), calls);
    }
    return calls;
  }

  /** Whether the word is FileCheck's name or path, in any of the spellings that suites use. */
  public static boolean namesFileCheck(String word) {
    int start = Math.max(word.lastIndexOf('/'), word.lastIndexOf('\\')) + 1;
    start += word.startsWith("%", start) ? 1 : 0;
    if (word.startsWith("-") || !word.regionMatches(true, start, "FileCheck", 0, 9)) {
      return false;
    }
    String rest = word.substring(start + 9).toLowerCase(Locale.ROOT);
    return rest.isEmpty() || rest.matches("-[\\d.]+|\\.exe|\\.py");
  }

  /** False only if the checks are surely not the test's own, nor a copy or a part of them. */
  public boolean mayRead(TestPaths test) {
    File file = new File(checkFile);
    return !file.isAbsolute()
        || file.getName().equals(test.fileName())
        || checkFile.startsWith(test.outputFolder().toString())
        || !file.isFile();
  }

  private static void addCalls(
      ExpandedRun run, Command outermost, List<Word> words, List<FileCheckCall> calls) {
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i).text();
      if (i > 0 && word.contains("FileCheck ")) {
        for (Command inner : new ShellText(word).commands()) {
          addCalls(run, outermost, inner.call(), calls);
        }
      } else if (namesFileCheck(word)) {
        calls.add(parse(run, outermost, words.subList(i + 1, words.size())));
        return;
      }
    }
  }

  private static FileCheckCall parse(ExpandedRun run, Command command, List<Word> words) {
    List<String> arguments = new ArrayList<>();
    for (Word word : words) {
      arguments.add(OneWord.reveal(word.text()));
    }
    try {
      CommandLine line = CommandLine.parse(arguments, false);
      String checkFile = line.action() == CommandLine.Action.CHECK ? line.checkFile() : "";
      return new FileCheckCall(run, command, arguments, checkFile, line.options(), null);
    } catch (RefusedArgumentsException e) {
      String refusal = String.valueOf(e.getMessage());
      return new FileCheckCall(run, command, arguments, "", Options.defaults(), refusal);
    }
  }
}
