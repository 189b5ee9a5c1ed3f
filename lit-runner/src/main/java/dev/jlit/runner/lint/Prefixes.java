package dev.jlit.runner.lint;

import dev.jlit.runner.config.TestPaths;
import dev.jlit.runner.shell.Shell;
import dev.jlit.runner.util.OneWord;
import java.io.File;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The check prefixes that a test's commands enable on the test's own file. */
final class Prefixes {
  private static final Set<String> INTERPRETERS = Set.of("sh", "bash", "python", "python3", "perl");
  private static final Set<String> FLAGS_WITH_VALUE =
      Set.of(
          "check-prefix",
          "check-prefixes",
          "comment-prefixes",
          "input-file",
          "implicit-check-not",
          "dump-input",
          "dump-input-filter",
          "dump-input-context",
          "D");

  private final TestPaths paths;
  private final Set<String> enabled = new LinkedHashSet<>();
  private final Set<String> comments = new LinkedHashSet<>(List.of("COM"));
  private boolean certain = true;

  Prefixes(TestPaths paths) {
    this.paths = paths;
  }

  Set<String> enabled() {
    return enabled;
  }

  Set<String> comments() {
    return comments;
  }

  /** False if a script or a config may enable prefixes that cannot be seen from here. */
  boolean areCertain() {
    return certain;
  }

  void doubt() {
    certain = false;
  }

  /** Takes in a substituted RUN line. */
  void addLine(String line) {
    List<List<String>> commands = Shell.commands(line);
    if (commands.isEmpty() && !line.isBlank()) {
      doubt();
      commands = List.of(List.of(line.strip().split("[\\s'\"]+", -1)));
    }
    for (List<String> words : commands) {
      addCommand(words);
    }
  }

  private void addCommand(List<String> words) {
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      String program = word.substring(word.lastIndexOf('/') + 1).toLowerCase(Locale.ROOT);
      if (word.contains("FileCheck") && word.contains(" ") && words.size() > 1) {
        addLine(word);
      } else if (isFileCheck(program)) {
        addCall(words.subList(i + 1, words.size()));
        return;
      } else if (mayRunFileCheck(program, i, words)) {
        doubt();
      }
    }
    // A wrapper of any name may pass these flags on.
    enabled.addAll(valuesOf("check-prefix", words));
  }

  private static boolean isFileCheck(String program) {
    String name = program.startsWith("%") ? program.substring(1) : program;
    return name.startsWith("filecheck")
        && (name.length() == 9 || name.substring(9).matches("-[\\d.]+|\\.exe|\\.py"));
  }

  private static boolean mayRunFileCheck(String program, int index, List<String> words) {
    boolean inline = index + 1 < words.size() && words.get(index + 1).equals("-c");
    return (index == 0
            && (program.startsWith("%") || program.endsWith(".sh") || program.endsWith(".py")))
        || (INTERPRETERS.contains(program) && !inline)
        || program.startsWith("filecheck_opts=");
  }

  private void addCall(List<String> args) {
    if (checksAnotherFile(args)) {
      return;
    }
    List<String> named = valuesOf("check-prefix", args);
    enabled.addAll(named.isEmpty() ? List.of("CHECK") : named);
    comments.addAll(valuesOf("comment-prefix", args));
    for (String arg : args) {
      if (arg.startsWith("@") || arg.startsWith("$") || arg.startsWith("%")) {
        doubt();
      }
    }
  }

  /** Anything under the output folder may be a copy of the test, or a part split from it. */
  private boolean checksAnotherFile(List<String> args) {
    for (int i = 0; i < args.size(); i++) {
      String arg = OneWord.reveal(args.get(i));
      if (!arg.startsWith("-")) {
        File file = new File(arg);
        return !arg.equals(paths.source().toString())
            && file.isAbsolute()
            && !arg.startsWith(paths.outputFolder().toString())
            && !file.getName().equals(paths.fileName())
            && file.isFile();
      }
      i += FLAGS_WITH_VALUE.contains(withoutDashes(arg)) ? 1 : 0;
    }
    return false;
  }

  /** The comma-separated values of a flag, whether its name is singular or plural. */
  private List<String> valuesOf(String flag, List<String> args) {
    List<String> values = new ArrayList<>();
    for (int i = 0; i < args.size(); i++) {
      String arg = args.get(i);
      if (arg.startsWith("-") && withoutDashes(arg).startsWith(flag)) {
        int equals = arg.indexOf('=');
        String list =
            equals >= 0 ? arg.substring(equals + 1) : i + 1 < args.size() ? args.get(++i) : "";
        values.addAll(List.of(list.split(",", -1)));
        if (list.contains("$") || list.contains("`") || list.contains("%")) {
          doubt();
        }
      }
    }
    values.removeIf(String::isEmpty);
    return values;
  }

  private static String withoutDashes(String flag) {
    return flag.substring(flag.startsWith("--") ? 2 : 1);
  }
}
