package dev.jlit.runner.drift;

import dev.jlit.runner.jobs.ToolNames;
import dev.jlit.runner.shell.syntax.ShellParser;
import dev.jlit.runner.shell.syntax.Syntax;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Turns a compile command into one that only prints its jobs. A driver writes some files even then,
 * so the options that ask for those are taken out.
 */
final class DryRun {
  /** clang writes or removes these files itself, and gcc's wrapper is a program to run. */
  private static final Set<String> WITH_VALUE =
      Set.of(
          "-MJ",
          "-gen-cdb-fragment-path",
          "--serialize-diagnostics",
          "-serialize-diagnostics",
          "-wrapper",
          "--time",
          "-time");

  private static final Pattern ALONE =
      Pattern.compile(
          "-MJ.+|--?time=.*|-fproc-stat-report.*|-gen-reproducer.*|-fdriver-only|--?clean(?:-targets)?");
  private static final Set<String> OUTPUTS =
      Set.of("-o", "--output-file", "-MF", "--dependency-output", "--keep-dir", "-keep-dir");
  private static final Set<String> OPTION_FILES = Set.of("--options-file", "-optf");
  private static final int MAX_NESTING = 8;

  private DryRun() {}

  /**
   * The words to run, with {@code compiler} in the place of the command's own. Its outputs go to
   * {@code scratch}, in case it is a wrapper that knows no dry run.
   */
  static List<String> of(CompileCommand command, String compiler, Path scratch) throws IOException {
    boolean nvcc = ToolNames.of(compiler).equals("nvcc");
    List<String> words = new ArrayList<>(List.of(compiler, nvcc ? "--dryrun" : "-###"));
    List<String> given = expand(command.words().subList(1, command.words().size()), command, 0);
    for (int i = 0; i < given.size(); i++) {
      String word = given.get(i);
      if (WITH_VALUE.contains(word)) {
        i += nvcc || !word.endsWith("time") ? 1 : 0;
      } else if (OUTPUTS.contains(word) && i + 1 < given.size()) {
        String name = ToolNames.fileName(given.get(++i));
        words.addAll(List.of(word, scratch.resolve(word.endsWith("-dir") ? "" : name).toString()));
      } else if (!ALONE.matcher(word).matches()) {
        words.add(word);
      }
    }
    return words;
  }

  /** Response files are read here, since they may hold such options too. */
  private static List<String> expand(List<String> words, CompileCommand command, int depth)
      throws IOException {
    List<String> expanded = new ArrayList<>();
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      String names = word.startsWith("@") ? word.substring(1) : null;
      String[] option = word.split("=", 2);
      if (OPTION_FILES.contains(option[0]) && (option.length > 1 || i + 1 < words.size())) {
        names = option.length > 1 ? option[1] : words.get(++i);
      }
      if (names == null) {
        expanded.add(word);
      } else if (depth == MAX_NESTING) {
        throw new IOException("response files are nested too deeply");
      } else {
        for (String name : word.startsWith("@") ? List.of(names) : List.of(names.split(","))) {
          expanded.addAll(expand(wordsIn(command.folder().resolve(name)), command, depth + 1));
        }
      }
    }
    return expanded;
  }

  private static List<String> wordsIn(Path file) throws IOException {
    String text = Files.readString(file).replaceAll("[\r\n]", " ");
    try {
      return Syntax.commandsOf(ShellParser.parse(": " + text)).stream()
          .flatMap(command -> command.words().stream())
          .skip(1)
          .map(Syntax.Word::text)
          .toList();
    } catch (Syntax.SyntaxException e) {
      throw new IOException(file + ": " + e.getMessage(), e);
    }
  }
}
