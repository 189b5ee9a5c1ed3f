package dev.jlit.runner.os.process;

import dev.jlit.runner.util.ShellQuoting;
import dev.jlit.runner.util.WindowsQuoting;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Starts each program anew. Commons Exec's own launcher cannot hand a file to a child, give two
 * streams one descriptor, or say what name the program sees.
 */
public final class ColdLauncher implements RequestLauncher {
  private static final String ENV = "/usr/bin/env";

  @Override
  public Process start(StartRequest request, Map<String, String> environment, File folder)
      throws IOException {
    Launch.Streams streams = request.openColdStreams();
    ProcessBuilder builder = new ProcessBuilder(argv(request, environment));
    builder.environment().clear();
    builder.environment().putAll(environment);
    return builder
        .directory(folder)
        .redirectInput(streams.stdin())
        .redirectOutput(streams.stdout())
        .redirectError(streams.stderr())
        .redirectErrorStream(streams.merged())
        .start();
  }

  private static List<String> argv(StartRequest request, Map<String, String> environment)
      throws IOException {
    Launch launch = request.launch();
    if (Programs.WINDOWS) {
      return quotedForWindows(launch.argvByPath());
    }
    boolean watched = launch.signals() != Launch.SignalWatch.IGNORED;
    List<String> argv = new ArrayList<>(request.starter());
    if (!watched && launch.limits().isEmpty()) {
      argv.addAll(argv.isEmpty() ? direct(launch, environment) : launch.argvForSearch());
      return argv;
    }
    StringBuilder setUp = new StringBuilder(environment.containsKey("PWD") ? "" : "unset PWD;");
    for (String limit : launch.limits()) {
      setUp.append(limit).append(" || exit 127;");
    }
    if (watched) {
      SignalWrapper wrapper = new SignalWrapper(launch, request.scope().temporaryFolder());
      request.witnessedBy(wrapper::termination);
      argv.addAll(wrapper.command(setUp.toString()));
    } else {
      argv.addAll(List.of("/bin/sh", "-c", setUp + "exec \"$@\"", "sh"));
    }
    argv.addAll(restoreDroppedVariables(environment));
    argv.addAll(launch.argvForSearch());
    return argv;
  }

  /**
   * The JVM looks a bare name up on its own PATH. If that finds another file, env does the lookup.
   */
  private static List<String> direct(Launch launch, Map<String, String> environment) {
    List<String> argv = launch.argvForSearch();
    String name = argv.get(0);
    String jvmPath = Programs.pathVariable(System.getenv());
    if (!Programs.isBareName(name)
        || jvmPath.equals(Programs.pathVariable(launch.environment()))
        || Programs.find(name, jvmPath, launch.folder()).equals(Optional.of(launch.program()))) {
      return argv;
    }
    if (!hasEnv()) {
      return launch.argvByPath();
    }
    List<String> throughEnv = restoreDroppedVariables(environment);
    if (throughEnv.isEmpty()) {
      throughEnv.add(ENV);
    }
    throughEnv.addAll(argv);
    return throughEnv;
  }

  private static List<String> quotedForWindows(List<String> argv) {
    String program = argv.get(0).toLowerCase(Locale.ROOT);
    boolean batchFile = program.endsWith(".cmd") || program.endsWith(".bat");
    List<String> words = new ArrayList<>(argv.subList(0, 1));
    for (String argument : argv.subList(1, argv.size())) {
      words.add(WindowsQuoting.forProcess(argument, batchFile));
    }
    return words;
  }

  /**
   * Words that restore the variables which are lost on the way to the program. sh drops those whose
   * names are no identifiers, and macOS keeps DYLD_* from its own programs, such as sh and env.
   */
  private static List<String> restoreDroppedVariables(Map<String, String> environment) {
    List<String> words = new ArrayList<>();
    for (Map.Entry<String, String> variable : environment.entrySet()) {
      String name = variable.getKey();
      if ((!ShellQuoting.isIdentifier(name) || name.startsWith("DYLD_")) && hasEnv()) {
        words.addAll(words.isEmpty() ? List.of(ENV, "--") : List.of());
        words.add(name + "=" + variable.getValue());
      }
    }
    return words;
  }

  private static boolean hasEnv() {
    return new File(ENV).canExecute();
  }
}
