package dev.jlit.runner.scripts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.Workspace.Output;
import dev.jlit.runner.Workspace.Started;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
  private static Path reporter;

  @TempDir Path folder;
  @AutoClose private Checkout checkout;

  @BeforeAll
  static void buildReporter(@TempDir Path folder) {
    reporter = Checkout.buildReporterJar(folder);
  }

  @BeforeEach
  void createCheckout() throws IOException {
    checkout = new Checkout(folder, reporter);
  }

  @Test
  void aFirstRunBuildsAndLeavesArgumentsStreamsAndStatusToTheCommand() throws IOException {
    Output output = checkout.run("FileCheck", "two words", "*", "", "@file");
    assertThat(output.out())
        .startsWith("main dev.jlit.filecheck.cli.Main\narg two words\narg *\narg \narg @file\n-")
        .endsWith("stdin piped\n");
    assertThat(output.err()).isEqualTo("Maven speaks\n");
    assertThat(output.status()).isEqualTo(7);
  }

  @Test
  void eachCommandRebuildsOnlyWhenItsOwnSourcesChange() throws IOException {
    checkout.run("jlit");
    assertThat(checkout.run("jlit").err()).isEmpty();

    edit("lit-runner/src/main/Source.java");
    assertThat(checkout.run("FileCheck").err()).isEmpty();
    checkout.run("jlit");
    assertThat(checkout.builds()).hasSize(2);

    Files.delete(checkout.path("filecheck/src/main/Source.java"));
    checkout.run("FileCheck");
    assertThat(checkout.builds()).hasSize(3).last().asString().contains("-pl filecheck");
    checkout.run("jlit");
    assertThat(checkout.builds()).hasSize(4);
  }

  @Test
  void commandsThatStartTogetherShareOneBuild() throws IOException {
    List<Started> all = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      all.add(checkout.start(checkout.path("scripts/FileCheck").toString()));
    }
    assertThat(all).map(started -> started.finish().status()).containsOnly(7);
    assertThat(checkout.builds()).hasSize(1);
  }

  @Test
  void aKilledBuildsLockAndHalfWrittenJarAreReplaced() throws Exception {
    checkout.run("FileCheck");
    Process gone = new ProcessBuilder("true").start();
    gone.waitFor();
    Files.createSymbolicLink(checkout.path("target/build.lock"), Path.of("" + gone.pid()));
    Files.writeString(checkout.path("filecheck/target/filecheck.jar"), "PK");
    assertThat(checkout.run("FileCheck").status()).isEqualTo(7);
  }

  @Test
  void aFailedBuildNeverRunsTheOldJar() throws IOException {
    checkout.run("jlit");
    edit("pom.xml");
    Files.createFile(checkout.path("broken"));
    assertThat(checkout.run("jlit"))
        .isEqualTo(refusal("Maven speaks\n", "the build failed; Maven's messages are above"));
    assertThat(Files.isSymbolicLink(checkout.path("target/build.lock"))).isFalse();
  }

  @Test
  void aChainOfLinksOnPathWorksAndHintsUseItsName() throws IOException {
    Files.createSymbolicLink(folder.resolve("middle"), checkout.path("scripts/jlit"));
    Files.createSymbolicLink(checkout.path("bin/lit"), Path.of("../../middle"));
    assertThat(checkout.start("sh", "-c", "lit").finish().out())
        .contains("main dev.jlit.runner.cli.Main\n", "-Djlit.launcher=lit\n");
    assertThat(checkout.start("./middle").finish().out()).contains("-Djlit.launcher=./middle\n");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void nonAsciiArgumentsSurviveAnyLocaleAndTheUsersOwnIsPassedOn() throws IOException {
    assertThat(checkout.run("jlit", "é").out()).contains("arg é\n", "-Djlit.userLcAll=\n");
    checkout.environment.put("LC_ALL", "C");
    assertThat(checkout.run("jlit", "é").out()).contains("arg é\n", "-Djlit.userLcAll=C\n");
    checkout.environment.put("LC_ALL", "C.UTF-8");
    assertThat(checkout.run("jlit").out()).doesNotContain("userLcAll", "jlit.terminal");
  }

  @Test
  void theUsersOptionsAndClassPathComeLast() throws IOException {
    checkout.environment.put("JLIT_JAVA_OPTS", "-Xmx24m  -XX:+UseParallelGC -Dglob=*");
    checkout.environment.put("JLIT_CLASSPATH", "my listener.jar");
    assertThat(checkout.run("jlit").out())
        .contains("-Xmx24m\n-XX:+UseParallelGC\n-Dglob=*\nclasspath ", ":my listener.jar\n");
  }

  @Test
  void javasTemporaryFolderIsTmpdirIfThatExists() throws IOException {
    checkout.environment.put("TMPDIR", "my checkout");
    assertThat(checkout.run("FileCheck").out())
        .contains("-Djava.io.tmpdir=" + checkout.path("").toRealPath() + "\n");
    checkout.environment.put("TMPDIR", "missing");
    assertThat(checkout.run("FileCheck").out()).startsWith("main ").doesNotContain("tmpdir");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void bothCommandsStartInTwoGigabytesOfAddressSpace() throws IOException {
    for (String command : List.of("jlit", "FileCheck")) {
      Output output = checkout.runAfter("ulimit -v 2000000", command);
      assertThat(output.out()).startsWith("main ").endsWith("stdin piped\n");
      assertThat(output.status()).isEqualTo(7);
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void theLimitOfOpenFilesIsKeptUnlessItIsTooLow() throws IOException {
    assertThat(checkout.runAfter("ulimit -Sn 256", "jlit").out()).contains("-XX:-MaxFDLimit");
    assertThat(checkout.runAfter("ulimit -Sn 64", "jlit").out()).doesNotContain("MaxFDLimit");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aJvmThatCannotStartGivesOneLineAndNotTheStatusOfAFailedCheck() throws IOException {
    checkout.run("jlit");
    assertThat(checkout.runAfter("ulimit -n 30", "jlit"))
        .isEqualTo(refusal("", "ulimit -n is 30, but 48 open files are needed"));
    assertThat(checkout.runAfter("export JLIT_JAVA_OPTS=-Xbogus", "jlit"))
        .isEqualTo(refusal("", "Java cannot start: Unrecognized option: -Xbogus"));
    for (String limit : List.of("ulimit -v 300000", "ulimit -d 20000")) {
      Output output = checkout.runAfter(limit, "FileCheck");
      assertThat(output.err()).contains("Java cannot start under " + limit).hasLineCount(1);
      assertThat(output.out()).isEmpty();
      assertThat(output.status()).isEqualTo(2);
    }
    assertThat(folder).isDirectoryNotContaining("glob:**hs_err*");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void javaIsTriedFirstInAContainerThatAllowsFewProcesses() throws IOException {
    checkout.run("FileCheck");
    Workspace files = new Workspace(checkout.path(""));
    files.write("starved/bin/java", "#!/bin/sh", "echo no thread; exit 1");
    Output output =
        files.scriptWithMounts(
            "chmod +x starved/bin/java",
            "mount -t tmpfs none /sys/fs/cgroup; echo 20 >/sys/fs/cgroup/pids.max",
            "JAVA_HOME=$PWD/starved sh scripts/FileCheck");
    assertThat(output.err()).isEqualTo("FileCheck: error: Java cannot start: no thread\n");
    assertThat(output.status()).isEqualTo(2);
  }

  @Test
  void aMissingOrOldJavaOrMavenGetsOneLine() throws IOException {
    Files.delete(checkout.path("bin/mvn"));
    assertThat(checkout.run("jlit"))
        .isEqualTo(
            refusal("", "the jars need building, but there is no mvn on PATH; install Maven"));

    Files.delete(checkout.path("bin/java"));
    assertThat(checkout.run("jlit"))
        .isEqualTo(refusal("", "no java on PATH; install Java 17 or later, or set JAVA_HOME"));

    checkout.environment.put("JAVA_HOME", folder.toString());
    assertThat(checkout.run("jlit").err()).contains("which has no bin/java").hasLineCount(1);

    new Workspace(folder).write("bin/java").write("release", "JAVA_VERSION=\"11.0.2\"");
    assertThat(folder.resolve("bin/java").toFile().setExecutable(true)).isTrue();
    assertThat(checkout.run("jlit").err()).contains("is older than Java 17").hasLineCount(1);
  }

  @Test
  void quickstartWithoutClangRunsTheRestAndNamesWhatItLeftOut() throws IOException {
    new Workspace(checkout.path("examples")).write("cuda/lit.toml").write("javac/lit.toml");
    // The stand-in's status would stop quickstart at its first step.
    Files.writeString(checkout.path("scripts/jlit"), "#!/bin/sh\necho \"ran $*\"\n");
    Output output = checkout.run("quickstart");
    assertThat(output.out())
        .containsSubsequence(
            "There is no clang", "ran examples/javac\n", "clang is missing: examples/cuda\n");
    assertThat(output.err()).contains("there is no apt-get here; install clang");
    assertThat(output.status()).isZero();
  }

  @Test
  void theInstallerRefusesAnUnknownGroupBeforeItInstallsAnything() throws IOException {
    Output output = checkout.run("install-toolchains", "cmake", "hippc");
    assertThat(output.err()).contains("unknown group or option 'hippc'").hasLineCount(1);
    assertThat(output.status()).isEqualTo(2);
  }

  private void edit(String name) throws IOException {
    Files.writeString(checkout.path(name), "edited");
  }

  private static Output refusal(String before, String message) {
    return new Output(2, "", before + "jlit: error: " + message + "\n");
  }
}
