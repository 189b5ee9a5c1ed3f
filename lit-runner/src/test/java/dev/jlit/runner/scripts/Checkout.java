package dev.jlit.runner.scripts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Tools;
import dev.jlit.runner.Workspace;
import dev.jlit.runner.Workspace.Output;
import dev.jlit.runner.Workspace.Started;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/**
 * A copy of the real scripts, on a PATH with only what they need. Its {@code mvn} copies a jar
 * whose main classes report how they were started, since Maven cannot run inside its own build.
 */
final class Checkout implements Closeable {
  private static final String MAIN =
      """
      public class Main {
        public static void main(String[] args) throws Exception {
          var jvm = java.lang.management.ManagementFactory.getRuntimeMXBean();
          System.out.println("main " + Main.class.getName());
          for (String arg : args) System.out.println("arg " + arg);
          for (String option : jvm.getInputArguments()) System.out.println(option);
          System.out.println("classpath " + jvm.getClassPath());
          System.out.println("stdin " + new String(System.in.readAllBytes()));
          System.exit(7);
        }
      }
      """;

  private static final String MAVEN =
      """
      #!/bin/sh
      echo "$*" >> builds
      echo "Maven speaks"
      cat > /dev/null
      [ ! -e broken ] || exit 1
      mkdir -p filecheck/target lit-runner/target/lib
      : > filecheck/target/filecheck.jar
      sleep 0.1
      cp reporter.jar filecheck/target/filecheck.jar
      case $* in *lit-runner*)
        cp reporter.jar lit-runner/target/lib/filecheck.jar
        cp reporter.jar lit-runner/target/lit-runner.jar
      esac
      """;

  private static final String PROGRAMS =
      "sh awk bash cat chmod cksum cp date df dirname env find ln ls mkdir mv readlink rm sed sleep tail touch xargs";

  final Map<String, String> environment = new HashMap<>();
  private final Path outside;
  private final Path root;

  Checkout(Path outside, Path reporterJar) throws IOException {
    this.outside = outside;
    root = outside.resolve("my checkout");
    Workspace files = new Workspace(root);
    for (String module : List.of("filecheck", "lit-runner")) {
      files.write(module + "/pom.xml").write(module + "/src/main/Source.java");
    }
    files.write("pom.xml").write("builds", new byte[0]).write("bin/mvn", MAVEN);
    assertThat(path("bin/mvn").toFile().setExecutable(true)).isTrue();
    Files.copy(reporterJar, path("reporter.jar"));
    try (Stream<Path> scripts = Files.walk(Path.of("../scripts"))) {
      for (Path script : scripts.toList()) {
        Files.copy(script, root.resolve(Path.of("..").relativize(script)));
      }
    }
    for (String program : PROGRAMS.split(" ", -1)) {
      Files.createSymbolicLink(path("bin/" + program), Tools.require(program));
    }
    Files.createSymbolicLink(
        path("bin/java"), Path.of(System.getProperty("java.home"), "bin", "java"));
    environment.put("PATH", path("bin").toString());
  }

  static Path buildReporterJar(Path folder) {
    Workspace sources = new Workspace(folder);
    sources.write("a/Main.java", "package dev.jlit.runner.cli;", MAIN);
    sources.write("b/Main.java", "package dev.jlit.filecheck.cli;", MAIN);
    runJdkTool("javac", "-d", folder + "/out", folder + "/a/Main.java", folder + "/b/Main.java");
    runJdkTool("jar", "cf", folder + "/reporter.jar", "-C", folder + "/out", ".");
    return folder.resolve("reporter.jar");
  }

  private static void runJdkTool(String name, String... args) {
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, args))
        .isZero();
  }

  Path path(String name) {
    return root.resolve(name);
  }

  /** The arguments of each run of Maven so far. */
  List<String> builds() throws IOException {
    return Files.readAllLines(path("builds"));
  }

  Output run(String script, String... args) throws IOException {
    return start(path("scripts/" + script).toString(), args).finish();
  }

  /** Runs a launcher from bash, after a command such as {@code ulimit}. */
  Output runAfter(String command, String script) throws IOException {
    String launcher = path("scripts/" + script).toString();
    return start("bash", "-c", command + " && exec \"$0\"", launcher).finish();
  }

  /** Starts a program outside the checkout, with "piped" on its standard input. */
  Started start(String program, String... args) throws IOException {
    Path in = Files.writeString(Files.createTempFile(outside, "in", ""), "piped");
    Path out = Files.createTempFile(outside, "out", "");
    Path err = Files.createTempFile(outside, "err", "");
    ProcessBuilder builder = new ProcessBuilder(program).directory(outside.toFile());
    builder.command().addAll(List.of(args));
    builder.environment().clear();
    builder.environment().putAll(environment);
    builder.redirectInput(in.toFile()).redirectOutput(out.toFile()).redirectError(err.toFile());
    return new Started(builder.start(), out, err);
  }

  /** Deletes the links to real programs, each of which JUnit's clean-up would warn about. */
  @Override
  public void close() throws IOException {
    try (Stream<Path> files = Files.walk(outside)) {
      for (Path link : files.filter(Files::isSymbolicLink).toList()) {
        Files.delete(link);
      }
    }
  }
}
