package dev.jlit.runner.os.process;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How to start a program.
 *
 * @param program the file to run
 * @param argv what the program should see, its name included: tests check messages that begin with
 *     it
 * @param environment the whole environment
 * @param marked whether to add the scope's marker, without which orphans cannot be found
 * @param limits commands for sh that set a umask or a limit, which a JVM cannot do for a child
 */
public record Launch(
    Path program,
    List<String> argv,
    Path folder,
    Map<String, String> environment,
    boolean marked,
    Streams streams,
    List<String> limits,
    SignalWatch signals) {

  /** The variable that names the test which a program belongs to. */
  public static final String TEST_VARIABLE = "LIT_CURRENT_TESTCASE";

  /**
   * Where the standard streams lead.
   *
   * @param merged whether stderr shares stdout's descriptor, which keeps their order
   */
  public record Streams(Redirect stdin, Redirect stdout, Redirect stderr, boolean merged) {
    public static final Streams PIPES =
        new Streams(Redirect.PIPE, Redirect.PIPE, Redirect.PIPE, false);
    public static final Streams MERGED_PIPES =
        new Streams(Redirect.PIPE, Redirect.PIPE, Redirect.PIPE, true);

    public List<Redirect> all() {
      return List.of(stdin, stdout, stderr);
    }
  }

  /** What the caller must know of a death by a signal, which Java reports as 128 + N. */
  public enum SignalWatch {
    IGNORED,
    /** It must be told from an exit with that status. */
    TOLD_APART,
    /** The same, but it dumps no core and is named on stderr, as under LLVM's {@code not}. */
    EXPECTED
  }

  /** A marked launch of the program that the environment's PATH gives for the first word. */
  public static Launch of(
      List<String> argv, Path folder, Map<String, String> environment, Streams streams)
      throws IOException {
    Optional<Path> program = Programs.find(argv.get(0), Programs.pathVariable(environment), folder);
    if (program.isEmpty()) {
      throw new IOException(Programs.notFound(argv.get(0)));
    }
    return new Launch(
        program.get(), argv, folder, environment, true, streams, List.of(), SignalWatch.IGNORED);
  }

  /** The same, with this other program and its arguments in front, such as valgrind. */
  public Launch under(Path wrapper, List<String> args) {
    List<String> words = new ArrayList<>(List.of(wrapper.toString()));
    words.addAll(args);
    words.addAll(argvForSearch());
    return new Launch(wrapper, words, folder, environment, marked, streams, limits, signals);
  }

  /** Whether an sh must set limits before the program starts. */
  public boolean needsShell() {
    return !limits.isEmpty() || signals == SignalWatch.EXPECTED;
  }

  /** The argv for a program that starts this one by searching its PATH. */
  public List<String> argvForSearch() {
    String name = argv.get(0);
    boolean findable =
        !Programs.pathVariable(environment).isEmpty()
            && !name.startsWith("-")
            && !name.contains("=");
    return !Programs.WINDOWS && (findable || !Programs.isBareName(name)) ? argv : argvByPath();
  }

  List<String> argvByPath() {
    List<String> words = new ArrayList<>(argv);
    words.set(0, program.toString());
    return words;
  }
}
