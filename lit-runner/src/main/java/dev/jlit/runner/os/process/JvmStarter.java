package dev.jlit.runner.os.process;

import dev.jlit.runner.command.JavaMain;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out how one main class is started: as {@code java} would, with this JVM's agents, and tuned
 * for a short life. Thread-safe.
 */
public final class JvmStarter {
  private static final List<String> OPTION_VARIABLES =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");
  private static final List<String> LOCALE_VARIABLES = List.of("LC_ALL", "LC_CTYPE", "LANG");
  private static final List<String> SHORT_LIFE =
      List.of("-XX:TieredStopAtLevel=1", "-XX:CompileThresholdScaling=3", "-XX:-UsePerfData");
  private static final List<String> UTF_8 =
      List.of("-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8");
  private static final Pattern QUOTING = Pattern.compile("['\"\\\\]");

  private final JavaMain main;
  private final List<String> plainCommand;
  private final Pattern inScripts;
  private final Map<String, String> usersEnvironment;
  private final TemporaryFolder temporary;
  private final ProcessScope background;
  private final Set<Map<String, String>> workingVariables = ConcurrentHashMap.newKeySet();
  private volatile @Nullable ClassArchive archive;

  /**
   * One start.
   *
   * @param ended must be called once the process has ended
   */
  public record Start(List<String> argv, Map<String, String> environment, Runnable ended) {}

  JvmStarter(
      JavaMain main,
      Map<String, String> usersEnvironment,
      TemporaryFolder temporary,
      ProcessScope background) {
    this.main = main;
    this.usersEnvironment = usersEnvironment;
    this.temporary = temporary;
    this.background = background;
    plainCommand = List.copyOf(main.command());
    inScripts =
        Pattern.compile(Pattern.quote(unquoted(String.join(" ", plainCommand))) + "(?![\\w.$])");
  }

  List<String> plainCommand() {
    return plainCommand;
  }

  /** Whether a script holds its plain command, however that is quoted. */
  boolean isCalledIn(String script) {
    return inScripts.matcher(unquoted(script)).find();
  }

  private static String unquoted(String script) {
    return QUOTING.matcher(script).replaceAll("");
  }

  /** Throws if the JVM cannot reach the main method, also with the options in these variables. */
  void requireStart(Path folder, Map<String, String> environment, ProcessScope scope)
      throws IOException {
    checkedArchive(folder, scope);
    Map<String, String> variables = new HashMap<>(environment);
    variables.keySet().retainAll(OPTION_VARIABLES);
    if (!variables.isEmpty() && !workingVariables.contains(variables)) {
      List<String> argv = command(List.of("--dry-run"));
      requireSuccess(
          Programs.capture(argv, folder, withLocaleFor(argv, folder, environment), scope));
      workingVariables.add(variables);
    }
  }

  private static void requireSuccess(Programs.Captured trial) throws IOException {
    if (trial.status() != 0) {
      throw new IOException(trial.describe("java"));
    }
  }

  /** Throws if the JVM cannot reach the main method, for which it would only exit with 1. */
  public Start prepare(
      List<String> args, Path folder, Map<String, String> environment, ProcessScope scope)
      throws IOException {
    ClassArchive classes = checkedArchive(folder, scope);
    List<String> options = new ArrayList<>(JavaAgents.ofThisJvm());
    if (LOCALE_VARIABLES.stream().noneMatch(environment::containsKey)) {
      options.addAll(UTF_8);
    }
    Runnable ended = () -> {};
    // Options from the environment might clash with ours.
    if (OPTION_VARIABLES.stream().noneMatch(environment::containsKey)) {
      options.addAll(tuning());
      options.addAll(classes.options());
      Optional<Path> recording = classes.newRecording();
      if (recording.isPresent()) {
        options.add("-XX:DumpLoadedClassList=" + recording.get());
        ended = () -> classes.learn(recording.get());
      }
    }
    List<String> argv = command(options);
    argv.addAll(args);
    return new Start(argv, withLocaleFor(argv, folder, environment), ended);
  }

  void awaitArchive() {
    ClassArchive classes = archive;
    if (classes != null) {
      classes.await();
    }
  }

  private synchronized ClassArchive checkedArchive(Path folder, ProcessScope scope)
      throws IOException {
    ClassArchive classes = archive;
    if (classes == null) {
      classes =
          new ClassArchive(main, usersEnvironment, temporary, background, this::startsWithArchive);
      if (!classes.openStored()) {
        requireSuccess(dryRun(List.of(), folder, scope));
      }
      archive = classes;
    }
    return classes;
  }

  private boolean startsWithArchive(Path file) {
    List<String> options =
        List.of("-Xshare:on", "-XX:+VerifySharedSpaces", "-XX:SharedArchiveFile=" + file);
    return dryRun(options, temporary.path(), background).status() == 0;
  }

  /** Loads the class and finds its main method, but runs none of its code. */
  private Programs.Captured dryRun(List<String> more, Path folder, ProcessScope scope) {
    List<String> options = new ArrayList<>(JavaAgents.ofThisJvm());
    options.addAll(tuning());
    options.addAll(more);
    options.add("--dry-run");
    return run(command(options), folder, scope);
  }

  /** Runs {@code java} for a purpose of jlit's own, where no test's variables apply. */
  static Programs.Captured run(List<String> argv, Path folder, ProcessScope scope) {
    Map<String, String> environment = new HashMap<>(System.getenv());
    environment.keySet().removeAll(OPTION_VARIABLES);
    return Programs.capture(argv, folder, environment, scope);
  }

  private List<String> tuning() {
    List<String> options = new ArrayList<>(SHORT_LIFE);
    // The JVM refuses to start with two collectors.
    if (main.jvmOptions().stream().noneMatch(option -> option.matches("-XX:\\+Use\\w+GC|@.*"))) {
      options.add("-XX:+UseSerialGC");
    }
    return options;
  }

  /** The main class's own options come last, and so win. */
  private List<String> command(List<String> options) {
    List<String> argv = new ArrayList<>(plainCommand);
    argv.addAll(1, options);
    return argv;
  }

  /** Tests have no locale by default, and without one Java cannot name a file beyond ASCII. */
  private static Map<String, String> withLocaleFor(
      List<String> argv, Path folder, Map<String, String> environment) {
    boolean ascii =
        Stream.concat(argv.stream(), Stream.of(folder.toString()))
            .allMatch(word -> word.chars().allMatch(c -> c < 128));
    if (ascii || !Programs.LINUX || LOCALE_VARIABLES.stream().anyMatch(environment::containsKey)) {
      return environment;
    }
    Map<String, String> changed = new HashMap<>(environment);
    changed.put("LC_CTYPE", "C.UTF-8");
    return changed;
  }
}
