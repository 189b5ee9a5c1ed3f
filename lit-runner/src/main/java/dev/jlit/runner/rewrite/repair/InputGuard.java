package dev.jlit.runner.rewrite.repair;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.filecheck.cli.CommandLine;
import dev.jlit.filecheck.cli.RefusedArgumentsException;
import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.rewrite.text.RefusedUpdateException;
import dev.jlit.runner.rewrite.text.SplitFiles;
import dev.jlit.runner.suite.config.TestCase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Knows the files that some tests read as input, which an update must never rewrite. */
final class InputGuard {
  private static final String FILE_CHECK = "FileCheck";
  private static final Set<String> NO_READERS =
      Set.of(FILE_CHECK, "diff", SplitFiles.PROGRAM, "rm", "mkdir", "cd", "pushd");

  private static final long MAX_SOURCE_BYTES = 16 << 20;

  /** RUN lines are judged by their commands, and a part's heading reads nothing. */
  private static final Pattern NOT_A_USE = Pattern.compile("RUN:|DEFINE:|^.{1,2}--- ");

  private final NamedFiles names;

  /** For each file or folder, one command that is given it. */
  private final Map<Path, String> readers = new HashMap<>();

  private final Map<ExpectedText, String> compared = new HashMap<>();

  InputGuard(List<RecordedTest> subjects, NamedFiles names) throws IOException {
    this.names = names;
    for (RecordedTest subject : subjects) {
      String test = subject.test().paths().fileName();
      for (RunLineResult line : subject.recording().result().runLines()) {
        for (CommandResult command : line.commands()) {
          Set<Path> paths = names.in(inputsOf(command), Path.of(command.folder()));
          note(paths, "`" + command.program() + "` at " + subject.place(line.line()));
        }
      }
      for (NamedFiles.Naming use : names.usesOf(subject.test())) {
        if (!NO_READERS.contains(use.program())) {
          note(use.paths(), "a command of " + test);
        }
      }
      subject.diffInputs().forEach(input -> compared.put(input, "a diff of " + test));
    }
  }

  private static List<String> inputsOf(CommandResult command) throws IOException {
    List<String> words = new ArrayList<>();
    if (!NO_READERS.contains(command.program())) {
      words.addAll(command.argv());
      words.addAll(command.call());
      words.addAll(command.filesRead());
    } else if (command.program().equals(FILE_CHECK)) {
      words.addAll(command.filesRead());
      words.add(inputFileOf(command));
    }
    return words;
  }

  private static String inputFileOf(CommandResult command) throws IOException {
    List<String> args = command.call().subList(1, command.call().size());
    try {
      return CommandLine.of(args, Path.of(command.folder()), Map.of()).inputFile();
    } catch (RefusedArgumentsException readNothing) {
      return "";
    }
  }

  private void note(Set<Path> paths, String reader) {
    paths.forEach(path -> readers.putIfAbsent(path, reader));
  }

  /** For checks outside a test's own file. */
  void approveChecks(ExpectedText checks) throws RefusedUpdateException {
    refuseIfRead(checks, readers.get(checks.file()));
  }

  /** A golden file is replaced whole, so even a reader of its folder counts. */
  void approveGolden(RecordedTest.GoldenUse golden) throws IOException, RefusedUpdateException {
    ExpectedText reference = golden.reference();
    refuseIfRead(reference, compared.get(reference));
    TestCase test = golden.subject().test();
    Path top =
        (reference.isPart() ? test.paths().outputFolder() : test.suite().sourceRoot()).toRealPath();
    Path named = golden.expected().path();
    if (!RecordedTest.isNamedAsExpected(reference)) {
      refuseIfMentioned(reference, String.valueOf(named.getFileName()), test);
    }
    for (Path file : names.in(List.of(named.toString()), named)) {
      refuseIfRead(reference, readers.get(file));
      Path folder = RecordedTest.isNamedAsExpected(reference) ? null : file.getParent();
      for (; folder != null && folder.startsWith(top); folder = folder.getParent()) {
        if (readers.containsKey(folder)) {
          throw new RefusedUpdateException(
              "%s is given the folder of %s, which may be its input; if not, name it *.expected"
                  .formatted(readers.get(folder), reference.name()));
        }
      }
    }
  }

  /** A source or a script that a command is given may reach the file, as by an include. */
  private void refuseIfMentioned(ExpectedText golden, String name, TestCase test)
      throws IOException, RefusedUpdateException {
    // A name without a dot may be a common word, so it counts only where a path would stand.
    String start = name.contains(".") ? "(?<![\\w.-])" : "[\"'</]";
    Pattern mention = Pattern.compile(start + Pattern.quote(name) + "(?![\\w.-])");
    Path root = test.suite().sourceRoot().toRealPath();
    Path outputs = test.paths().outputFolder().toRealPath();
    for (Path file : new TreeSet<>(readers.keySet())) {
      boolean isOwn = file.startsWith(root) && !file.startsWith(outputs);
      if (isOwn && Files.isRegularFile(file) && Files.size(file) <= MAX_SOURCE_BYTES) {
        Stream<String> lines = new String(Files.readAllBytes(file), UTF_8).lines();
        if (lines.filter(NOT_A_USE.asPredicate().negate()).anyMatch(mention.asPredicate())) {
          throw new RefusedUpdateException(
              "%s mentions %s, which may be its input; if not, name it *.expected"
                  .formatted(root.relativize(file), golden.name()));
        }
      }
    }
  }

  private static void refuseIfRead(ExpectedText reference, @Nullable String reader)
      throws RefusedUpdateException {
    if (reader != null) {
      throw new RefusedUpdateException(reference.name() + " is an input of " + reader);
    }
  }
}
