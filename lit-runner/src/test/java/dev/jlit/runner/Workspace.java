package dev.jlit.runner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.run.RunListener;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.run.TestRun;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** A folder in which a test writes a suite, and runs it through the API or the real command. */
public final class Workspace {
  /** A finished {@code jlit} process. */
  public record Output(int status, String out, String err) {}

  private static final String DEFINE_JLIT = "JLIT=(\"$@\"); jlit() { \"${JLIT[@]}\" \"$@\"; }";

  private final Path root;
  private final Map<String, String> environment = new HashMap<>(System.getenv());

  public Workspace(Path root) {
    this.root = root;
    environment.keySet().removeIf(name -> name.startsWith("LIT_") || name.startsWith("GITHUB_"));
  }

  /** Starts a suite called "s" whose tests end in ".test". */
  public Workspace withToml(String... moreLines) {
    return write("lit.toml", "name = 's'\nsuffixes = ['.test']", String.join("\n", moreLines));
  }

  /** Starts a suite called "s" whose tests end in ".test". */
  public Workspace withPython(String... moreLines) {
    Tools.require("python3");
    return write(
        "lit.cfg.py",
        "import lit.formats",
        "config.name = 's'",
        "config.suffixes = ['.test']",
        "config.test_format = lit.formats.ShTest()",
        String.join("\n", moreLines));
  }

  public Workspace variable(String name, String value) {
    environment.put(name, value);
    return this;
  }

  public Path path(String name) {
    return root.resolve(name);
  }

  public Workspace write(String name, String... lines) {
    return write(name, (String.join("\n", lines) + "\n").getBytes(UTF_8));
  }

  public Workspace write(String name, byte[] content) {
    try {
      Files.createDirectories(path(name).getParent());
      Files.write(path(name), content);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String read(String name) {
    try {
      return Files.readString(path(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public RunOptions options() {
    return new RunOptions(root, environment).keepPassingOutput(true);
  }

  /** Runs the whole folder in this JVM. */
  public RunResult run(RunOptions options) {
    try (TestRun run = TestRun.discover(root, options)) {
      return run.execute(RunListener.NONE);
    }
  }

  /** Runs the folder's only test in this JVM. */
  public TestResult runOne() {
    List<TestResult> tests = run(options()).tests();
    assertThat(tests).hasSize(1);
    return tests.get(0);
  }

  /** Runs the real command in this folder. */
  public Output jlit(String... args) {
    return start(args).finish();
  }

  /** The words that start jlit from the classes under test. */
  public static List<String> command() {
    List<String> argv = new ArrayList<>();
    argv.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    // Under -Pcoverage, what the real command runs counts too.
    Optional.ofNullable(System.getProperty("coverageAgent")).ifPresent(argv::add);
    argv.addAll(
        List.of(
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "--enable-native-access=ALL-UNNAMED",
            "-cp",
            classPath()));
    argv.add("dev.jlit.runner.cli.Main");
    return argv;
  }

  /** The same without a library. Without "jna", programs start as on systems other than Linux. */
  public static List<String> commandWithout(String library) {
    List<String> argv = command();
    List<String> jars = new ArrayList<>(List.of(classPath().split(File.pathSeparator)));
    jars.removeIf(jar -> new File(jar).getName().startsWith(library));
    argv.set(argv.size() - 2, String.join(File.pathSeparator, jars));
    return argv;
  }

  public Output jlitWithoutJna(String... args) {
    List<String> argv = commandWithout("jna");
    argv.addAll(List.of(args));
    return launch(argv).finish();
  }

  /** Runs a bash script in this folder, in which {@code jlit} is the real command. */
  public Output script(String... lines) {
    List<String> argv = new ArrayList<>(List.of("bash", "-c"));
    argv.add(DEFINE_JLIT + "\n" + String.join("\n", lines));
    argv.add("bash");
    argv.addAll(command());
    return launch(argv).finish();
  }

  /** The same, but with mounts of its own. The test is skipped where that is not allowed. */
  public Output scriptWithMounts(String... lines) {
    assumeTrue(script("unshare --mount mount --bind . .").status() == 0, "needs to mount");
    write(".mounts.sh", "set -e", DEFINE_JLIT, String.join("\n", lines));
    return script("unshare --mount bash .mounts.sh \"$@\"");
  }

  public Started start(String... args) {
    List<String> argv = command();
    argv.addAll(List.of(args));
    return launch(argv);
  }

  public Started launch(List<String> argv) {
    try {
      Path out = Files.createTempFile("jlit", ".out");
      Path err = Files.createTempFile("jlit", ".err");
      ProcessBuilder builder = new ProcessBuilder(argv).directory(root.toFile());
      builder.environment().clear();
      builder.environment().putAll(environment);
      builder.redirectOutput(out.toFile()).redirectError(err.toFile());
      return new Started(builder.start(), out, err);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String classPath() {
    List<String> entries = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      entries.add(Path.of(entry).toAbsolutePath().toString());
    }
    return String.join(File.pathSeparator, entries);
  }

  /** Waits for something that another process or thread brings about. */
  public static void await(BooleanSupplier condition) throws InterruptedException {
    long limit = System.nanoTime() + TimeUnit.SECONDS.toNanos(60);
    while (!condition.getAsBoolean()) {
      assertThat(System.nanoTime() - limit).as("still waiting after a minute").isNegative();
      Thread.sleep(20);
    }
  }

  /** False for a zombie too, which has no command: a container may have nobody to reap it. */
  public static boolean isRunning(long pid) {
    return ProcessHandle.of(pid).flatMap(process -> process.info().command()).isPresent();
  }

  /** A running {@code jlit} process. */
  public record Started(Process process, Path out, Path err) {
    public Output finish() {
      try {
        assertThat(process.waitFor(2, TimeUnit.MINUTES)).as("jlit ends").isTrue();
        Output output =
            new Output(process.exitValue(), Files.readString(out), Files.readString(err));
        Files.delete(out);
        Files.delete(err);
        return output;
      } catch (IOException | InterruptedException e) {
        throw new AssertionError(e);
      } finally {
        process.destroyForcibly();
      }
    }
  }
}
