package dev.jlit.runner.shell;

import dev.jlit.runner.process.Programs;
import dev.jlit.runner.shell.syntax.CommandPrefix;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A program that was found.
 *
 * @param name as the RUN line has it, which is what the program should see as {@code argv[0]}:
 *     tests check messages that begin with it
 * @param onOwnPath whether the PATH that it will be given leads to it
 */
record Program(String name, Path file, boolean onOwnPath) {
  private static final String ENV = "/usr/bin/env";

  /** Looks on the call's PATH, or on the shell's if the call has none. */
  static Program find(Call call, ShellState state) throws LineAbort {
    String name = call.name();
    String ownPath = Programs.pathVariable(call.environment());
    String path = ownPath.isEmpty() ? Programs.pathVariable(state.environment()) : ownPath;
    Optional<Path> file = Programs.find(name, path, state.folder());
    if (file.isPresent()) {
      return new Program(name, file.get(), !ownPath.isEmpty());
    }
    if (!Programs.isBareName(name) && state.folder().resolve(name).toFile().exists()) {
      throw cannotStart(state.folder().resolve(name).toString(), "Permission denied");
    }
    throw LineAbort.missingTool(name);
  }

  /** The options' wrapper, such as valgrind's argv, with its program found on the test's PATH. */
  static List<String> wrapper(ShellOptions options) throws LineAbort {
    if (options.wrapper().isEmpty()) {
      return List.of();
    }
    List<String> argv = new ArrayList<>(options.wrapper());
    String path = Programs.pathVariable(options.environment());
    Optional<Path> file = Programs.find(argv.get(0), path, options.folder());
    if (file.isEmpty()) {
      throw LineAbort.missingTool(argv.get(0));
    }
    argv.set(0, file.get().toString());
    return argv;
  }

  static LineAbort cannotStart(String what, String cause) {
    return LineAbort.refusal("Could not create process (" + what + ") due to " + cause);
  }

  /**
   * The start of an argv for the JVM. That looks a bare name up on its own PATH, so if this would
   * find another file, {@code env} does the lookup.
   */
  List<String> forJvm(Map<String, String> environment, Path folder) {
    String word = forShell();
    if (!Programs.isBareName(word)) {
      return List.of(word);
    }
    String jvmPath = Programs.pathVariable(System.getenv());
    if (jvmPath.equals(Programs.pathVariable(environment))
        || Programs.find(name, jvmPath, folder).equals(Optional.of(file))) {
      return List.of(name);
    }
    return hasEnv() ? List.of(ENV, name) : List.of(file.toString());
  }

  /** The word for a program that searches the call's own PATH. */
  String forShell() {
    boolean findable = onOwnPath && !name.startsWith("-") && !name.contains("=");
    return !Programs.WINDOWS && (findable || !Programs.isBareName(name)) ? name : file.toString();
  }

  /** Words that restore the variables which sh drops, since their names are no identifiers. */
  static List<String> restoreOddVariables(Map<String, String> environment) {
    List<String> words = new ArrayList<>();
    for (Map.Entry<String, String> variable : environment.entrySet()) {
      if (!CommandPrefix.isIdentifier(variable.getKey()) && hasEnv()) {
        words.addAll(words.isEmpty() ? List.of(ENV, "--") : List.of());
        words.add(variable.getKey() + "=" + variable.getValue());
      }
    }
    return words;
  }

  private static boolean hasEnv() {
    return new File(ENV).canExecute();
  }
}
