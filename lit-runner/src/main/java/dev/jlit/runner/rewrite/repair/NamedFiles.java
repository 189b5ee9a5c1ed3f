package dev.jlit.runner.rewrite.repair;

import dev.jlit.runner.shell.syntax.Syntax.Command;
import dev.jlit.runner.shell.syntax.Syntax.Redirection;
import dev.jlit.runner.shell.syntax.Syntax.Word;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.suite.script.ExpandedRun;
import dev.jlit.runner.suite.script.ParsedTest;
import dev.jlit.runner.suite.script.ScriptException;
import dev.jlit.runner.util.OneWord;
import java.io.File;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the files and folders that the words of commands name, as real paths. */
final class NamedFiles {
  /** What stands around a path in an option or in a script, as in {@code sh -c 'cat <a'}. */
  private static final Pattern DELIMITERS = Pattern.compile("[\\s=,;:@'\"<>|&(){}]+");

  private static final Pattern JOINED_OPTION = Pattern.compile("^-[\\w-]*(?=/)");
  private static final Pattern WILDCARD_TAIL = Pattern.compile("[^/]*[*?].*");

  /** A command, and all that it names. */
  record Naming(String program, Set<Path> paths) {}

  private final Map<File, Optional<Path>> realPaths = new HashMap<>();

  /** For each command of the test's expanded lines, whether or not it would run here. */
  List<Naming> usesOf(TestCase test) {
    List<Naming> uses = new ArrayList<>();
    Path folder = test.paths().workingFolder();
    for (ExpandedRun run : runsOf(test)) {
      List<Command> commands = run.shell().commands();
      if (commands.isEmpty()) { // Only bash can read it.
        uses.add(new Naming("", in(List.of(run.shell().text()), folder)));
      }
      for (Command command : commands) {
        Set<Path> paths = in(wordsOf(command), folder);
        if (command.name().equals("cd") || command.name().equals("pushd")) {
          folder = paths.isEmpty() ? folder : paths.iterator().next();
        } else {
          uses.add(new Naming(OneWord.reveal(command.name()), paths));
        }
      }
    }
    return uses;
  }

  private static List<ExpandedRun> runsOf(TestCase test) {
    try {
      return test.config().script() == null
          ? List.of()
          : ParsedTest.read(test).onEveryBranch().runs();
    } catch (ScriptException unreadable) {
      return List.of();
    }
  }

  private static List<String> wordsOf(Command command) {
    List<String> words = new ArrayList<>();
    for (Word word : command.words()) {
      words.add(word.glob() ? WILDCARD_TAIL.matcher(word.text()).replaceFirst(".") : word.text());
    }
    for (Redirection redirection : command.redirections()) {
      words.add(redirection.target().text());
    }
    return words;
  }

  /** Those that exist. */
  Set<Path> in(List<String> words, Path folder) {
    Set<Path> paths = new HashSet<>();
    for (String word : words) {
      find(word, folder).ifPresent(paths::add);
      for (String piece : DELIMITERS.split(word, -1)) {
        find(JOINED_OPTION.matcher(piece).replaceFirst(""), folder).ifPresent(paths::add);
      }
    }
    return paths;
  }

  private Optional<Path> find(String word, Path folder) {
    File named = new File(OneWord.reveal(word));
    File file = named.isAbsolute() ? named : new File(folder.toFile(), named.getPath());
    return word.isEmpty() ? Optional.empty() : realPaths.computeIfAbsent(file, NamedFiles::real);
  }

  private static Optional<Path> real(File file) {
    try {
      return file.exists() ? Optional.of(file.toPath().toRealPath()) : Optional.empty();
    } catch (IOException | InvalidPathException e) {
      return Optional.empty();
    }
  }
}
