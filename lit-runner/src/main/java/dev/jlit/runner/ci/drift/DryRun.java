package dev.jlit.runner.ci.drift;

import dev.jlit.runner.toolchain.ToolNames;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Turns a compile command into one that only prints its jobs. A driver writes some files even then,
 * so the options that ask for those are taken out. No such list is complete, so {@link
 * BuildObserver} also has the system refuse writes, where it can.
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

  /** Under {@code -fcompare-debug}, gcc misses the files to compare and removes its outputs. */
  private static final Pattern ALONE =
      Pattern.compile(
          "(?:[/-]clang:)?-MJ.+|--?time=.*|-fcompare-debug.*|--serialize-diagnostics=.*|"
              + "-fproc-stat-report.*|-gen-reproducer.*|-fdriver-only|--?clean(?:-targets)?");

  /** These make a real compile write beside its sources, or to a path that is part of the word. */
  private static final Pattern SIDE_OUTPUT =
      Pattern.compile(
          "--?save-temps(?:=.*)?|--?keep|--?keep-dir=.*|-MF.+|-o[=/].*|--(?:output-file|dependency-output)=.*"
              + "|-Wp,-MM?D,[^,]*|-f(?:time-trace|module-output|optimization-record-file)=.*");

  private static final Set<String> OUTPUTS =
      Set.of("-o", "--output-file", "-MF", "--dependency-output", "--keep-dir", "-keep-dir");

  /** clang appends to the files that the first two name, and the third can take the -### away. */
  private static final Pattern HARMFUL_VARIABLE =
      Pattern.compile(
          "CC_PRINT_.*|CC_LOG_.*|CCC_OVERRIDE.*|GCC_COMPARE_DEBUG|FORCE_CLANG_DIAGNOSTICS_CRASH");

  private static final List<String> NVCC_VARIABLES =
      List.of("NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS");
  private static final Pattern TIME_FILE = Pattern.compile("(?<!\\S)--?time[=\\s]\\s*\\S+");

  private DryRun() {}

  /** The user's variables, without what would make a driver write. */
  static Map<String, String> environmentFrom(Map<String, String> users) {
    Map<String, String> environment = new HashMap<>(users);
    environment.keySet().removeIf(HARMFUL_VARIABLE.asMatchPredicate());
    for (String name : NVCC_VARIABLES) {
      environment.computeIfPresent(name, (same, flags) -> TIME_FILE.matcher(flags).replaceAll(""));
    }
    environment.put("CCACHE_DISABLE", "1"); // It may stand in for the compiler, under its name.
    return environment;
  }

  /**
   * The words that have the compiler print its jobs for these arguments. Its outputs go to {@code
   * scratch}, in case it is a wrapper that knows no dry run.
   *
   * @param nvcc whether to ask in nvcc's way
   */
  static List<String> of(
      String compiler, boolean nvcc, List<String> given, Path scratch, boolean isConfined) {
    List<String> words = redirected(compiler, nvcc, given, scratch, isConfined);
    words.add(1, nvcc ? "--dryrun" : "-###");
    return words;
  }

  /** The words that really compile, into {@code object} and its folder alone. */
  static List<String> compiling(
      String compiler, boolean nvcc, List<String> given, Path object, boolean isConfined) {
    List<String> words = redirected(compiler, nvcc, given, object.resolveSibling(""), isConfined);
    words.removeIf(SIDE_OUTPUT.asMatchPredicate());
    for (int i = words.size() - 2; i > 0; i--) {
      if (words.get(i).equals("-o") || words.get(i).equals("--output-file")) {
        words.subList(i, i + 2).clear();
      }
    }
    words.addAll(List.of("-o", object.toString()));
    return words;
  }

  private static List<String> redirected(
      String compiler, boolean nvcc, List<String> given, Path scratch, boolean isConfined) {
    List<String> words = new ArrayList<>(List.of(compiler));
    if (!isConfined && ToolNames.of(compiler).matches("(?:amd)?clang(?:\\+\\+)?")) {
      // clang removes the last -MJ file, which a config file of its own may name.
      words.addAll(List.of("-MJ", scratch.resolve("entry.json").toString()));
    }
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
}
