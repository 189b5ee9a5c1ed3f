package dev.jlit.runner.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.run.RunOptions;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JavaMainTest {
  /** Tells all that it was given, and uses what only a process has. */
  private static final String TOY =
      """
      import java.io.*;
      import java.nio.file.*;
      public class Toy {
        public static void main(String[] args) throws Exception {
          System.out.println(java.util.List.of(args) + " in " + Path.of("").toAbsolutePath());
          System.out.println(new java.util.TreeMap<>(System.getenv()));
          System.in.transferTo(new FileOutputStream(FileDescriptor.out));
          java.util.logging.Logger log = java.util.logging.Logger.getLogger("toy");
          System.setProperty("java.util.logging.SimpleFormatter.format", "%5$s%n");
          log.warning("logged");
          new ProcessBuilder("sh", "-c", "echo child $WORD").inheritIO().start().waitFor();
          Files.writeString(Path.of("made"), "here");
          Runtime.getRuntime().addShutdownHook(new Thread(() -> System.err.println("hook")));
          switch (args[0]) {
            case "exit" -> System.exit(3);
            case "halt" -> Runtime.getRuntime().halt(4);
            default -> { assert false : "broken"; }
          }
        }
      }
      """;

  private static final String DECLARED = "[tools.toy]\nmain = 'Toy'\nclass_path = ['my classes']";

  @TempDir Path root;
  private Workspace workspace;

  @BeforeEach
  void startSuite() {
    workspace =
        new Workspace(root)
            .withToml()
            .variable("XDG_CACHE_HOME", root.resolve(".cache").toString())
            .variable("JLIT_NO_CACHE", "");
  }

  private void compile(String name, String source) {
    workspace.write(name + ".java", source);
    tool("javac", "-proc:none", "-d", root + "/my classes", root + "/" + name + ".java");
  }

  private void compileToy(String body) {
    compile(
        "Toy", "class Toy { public static void main(String[] a) throws Exception {" + body + "}}");
  }

  private static void tool(String name, String... args) {
    PrintWriter log = new PrintWriter(new StringWriter());
    assertThat(ToolCommand.find(name).run(log, log, args)).isZero();
  }

  private TestResult run(RunOptions options, String... lines) {
    workspace.write("a.test", lines);
    return workspace.run(options).tests().get(0);
  }

  private void assertPasses(RunOptions options, String... lines) {
    TestResult result = run(options, lines);
    assertThat(result.code()).as(result.log()).isEqualTo(ResultCode.PASS);
  }

  @ParameterizedTest
  @CsvSource({"exit, true, 3", "halt, true, 4", "assert, true, 1", "assert, false, 0"})
  void aMainMethodDoesWhatItDoesUnderJava(String deed, boolean assertions, int status)
      throws Exception {
    compile("Toy", TOY);
    JavaMain main;
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {root.resolve("my classes").toUri().toURL()})) {
      loader.clearAssertionStatus();
      loader.setDefaultAssertionStatus(assertions);
      main = JavaMain.of(loader.loadClass("Toy"));
    }
    String java =
        "'%s' %s -cp '%s/my classes' Toy"
            .formatted(JavaMain.java(), assertions ? "-ea" : "-da", root);
    String line =
        "RUN: cd %%t && echo piped | env WORD=set %s " + deed + " 'two words' @x && rm made";
    List<String> seen =
        Stream.of("toy", java)
            .map(
                command -> {
                  RunOptions options = workspace.options().main("toy", main);
                  TestResult result = run(options, "RUN: mkdir -p %t", line.formatted(command));
                  var call = result.runLines().get(1).commands().get(2);
                  assertThat(call.termination().status()).isEqualTo(status);
                  return (call.stdout() + "--\n" + call.stderr())
                      .replaceAll("(lit-tmp-|JLIT_SCOPE=)\\w+", "");
                })
            .toList();
    assertThat(seen.get(0))
        .isEqualTo(seen.get(1))
        .contains(
            "two words, @x] in " + root + "/Output/a.test.tmp", "piped\nchild set\n--\nlogged");
    assertThat(Path.of("made")).doesNotExist();
  }

  @Test
  void aJvmThatCannotReachTheMainMethodIsNoFailureThatNotAccepts() {
    compile("Toy", "class Toy { void main(int wrong) {} }");
    workspace.withToml(DECLARED);
    TestResult result = run(workspace.options(), "RUN: not %toy");
    assertThat(result.code()).isEqualTo(ResultCode.UNRESOLVED);
    assertThat(result.note()).contains("Main method not found in class Toy");
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '"',
      value = {
        "false, not timeout 50 %toy",
        "false, sh -c '! %toy'",
        "true, not %toy",
        "true, %toy 2>/dev/null || true"
      })
  void norIsItWhenAnotherProgramStartsIt(boolean bash, String line) {
    compile("Toy", "class Toy { void main(int wrong) {} }");
    workspace.withToml("external_shell = " + bash, DECLARED);
    TestResult result = run(workspace.options(), "RUN: " + line);
    assertThat(result.code()).isEqualTo(ResultCode.UNRESOLVED);
    assertThat(result.log()).contains("Main method not found in class Toy");
  }

  @Test
  void norIsAJvmThatRefusesTheOptionsInATestsVariables() {
    compileToy("System.exit(1);");
    workspace.withToml(DECLARED);
    String line = "RUN: not env JAVA_TOOL_OPTIONS=%s %%toy";
    assertThat(run(workspace.options(), line.formatted("-Xbogus")).code())
        .isEqualTo(ResultCode.UNRESOLVED);
    assertPasses(workspace.options(), line.formatted("-Xss2m"));
  }

  @ParameterizedTest
  @CsvSource({"false, timeout 50 %uname", "true, uname", "true, not not %uname"})
  void aRegisteredClassWinsOverAnInstalledProgramWhoeverStartsIt(boolean bash, String command) {
    compileToy("System.out.println(\"toy \" + a[0]);");
    workspace.withToml("external_shell = " + bash);
    JavaMain main = new JavaMain("Toy", List.of(root.resolve("my classes")), List.of());
    assertPasses(
        workspace.options().main("uname", main),
        "RUN: " + command + " 'two words' | FileCheck %s",
        "CHECK: toy two words");
  }

  @Test
  void aRelativePathInItsOptionsStartsFromTheTestsFolder() {
    compileToy("System.exit(Integer.getInteger(\"status\", 1));");
    workspace.withToml(DECLARED, "jvm_options = ['@options']").write("options", "-Dstatus=0");
    assertPasses(workspace.options(), "RUN: %toy");
  }

  @Test
  void aClassWithoutAMainMethodIsRefusedAtOnce() {
    assertThatThrownBy(() -> workspace.options().main("x", JavaMainTest.class))
        .hasMessageEndingWith("JavaMainTest has no main method");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "external_shell = true"})
  void aSuiteDeclaresAMainClassAsATool(String shell) {
    compileToy("System.out.println(System.getProperty(\"word\")); assert a.length == 0;");
    workspace.withToml(shell, DECLARED, "bare = true", "jvm_options = ['-Dword=two words']");
    assertPasses(
        workspace.options(),
        "REQUIRES: toy",
        "RUN: toy | FileCheck %s && not %toy asserts",
        "CHECK: two words");
  }

  @Test
  void aDeclaredClassThatIsNotBuiltIsAnErrorWithItsLine() {
    workspace.withToml(DECLARED).write("a.test", "REQUIRES: toy", "RUN: %toy");
    assertThatThrownBy(workspace::runOne)
        .hasMessageContaining("lit.toml:4: cannot find the class Toy", "build it first");
    workspace.withToml(DECLARED, "optional = true");
    assertThat(workspace.runOne().code()).isEqualTo(ResultCode.UNSUPPORTED);
  }

  @Test
  void textAndPathsBeyondAsciiSurviveWithoutALocale() {
    compileToy(
        "System.out.println(a.length == 0 ? \"\\u00e9\" : java.nio.file.Files.size(java.nio.file.Path.of(a[0])));");
    workspace.withToml(DECLARED).write("é.txt", "");
    assertPasses(workspace.options(), "RUN: %toy | FileCheck %s", "RUN: %toy %S/é.txt", "CHECK: é");
  }

  @Test
  void theCommandLinePassesOnItsAgentAndItsAssertions() {
    compileToy("System.out.println(System.getProperty(\"agent\")); assert false;");
    compile(
        "Agent",
        "public class Agent { public static void premain(String a) { System.setProperty(\"agent\", a); } }");
    workspace.write("manifest", "Premain-Class: Agent", "");
    tool("jar", "cfm", root + "/agent.jar", root + "/manifest", "-C", root + "/my classes", ".");
    workspace
        .write("a.test", "RUN: cd / && not toy | FileCheck %s", "CHECK: covering")
        .variable("JDK_JAVA_OPTIONS", "-ea -javaagent:agent.jar=covering");
    Workspace.Output output = workspace.jlit("--java-main", "toy=Toy", "a.test");
    assertThat(output.status()).as(output.out() + output.err()).isZero();
    assertThat(workspace.jlit("--java-main", "toy=Gone", ".").err()).contains("no class Gone");
  }

  @Test
  void anArchiveIsMadeAndNeitherADamagedOneNorAnOutdatedOneIsUsed() throws IOException {
    String body =
        "javax.xml.parsers.DocumentBuilderFactory.newInstance().newDocumentBuilder().newDocument();"
            + "System.out.println(java.lang.management.ManagementFactory.getRuntimeMXBean()"
            + ".getInputArguments() + \" %s\");";
    Path jar = root.resolve("lib/toy.jar");
    Files.createDirectories(root.resolve("lib"));
    compileToy(body.formatted("old"));
    tool("jar", "c0f", jar.toString(), "-C", root + "/my classes", ".");
    FileTime date = Files.getLastModifiedTime(jar);
    workspace.withToml("[tools.toy]\nmain = 'Toy'\nclass_path = ['lib/*']");
    String check = "RUN: %toy | FileCheck %s";
    assertPasses(workspace.options(), "RUN: %toy && %toy && %toy && %toy");
    assertPasses(workspace.options(), check, "CHECK: SharedArchiveFile{{.*}} old");

    compileToy(body.formatted("new"));
    tool("jar", "c0f", jar.toString(), "-C", root + "/my classes", ".");
    Files.setLastModifiedTime(jar, date);
    assertPasses(workspace.options(), check, "CHECK-NOT: SharedArchiveFile", "CHECK: ] new");

    assertPasses(workspace.options(), check, "CHECK: ] new");
    try (Stream<Path> files = Files.walk(root.resolve(".cache"))) {
      List<Path> archives = files.filter(file -> file.toString().endsWith(".jsa")).toList();
      assertThat(archives).hasSize(1);
      byte[] bytes = Files.readAllBytes(archives.get(0));
      bytes[bytes.length / 3] ^= 1;
      Files.write(archives.get(0), bytes);
    }
    assertPasses(workspace.options(), check, "CHECK-NOT: SharedArchiveFile", "CHECK: ] new");
  }
}
