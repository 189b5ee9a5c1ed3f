package dev.jlit.runner.scripts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.jlit.runner.Tools;
import dev.jlit.runner.Workspace;
import dev.jlit.runner.Workspace.Output;
import dev.jlit.runner.Workspace.Started;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class ClassArchiveTest {
  private static final String ARCHIVE_OPTION = "-XX:SharedArchiveFile=";
  private static Path reporter;

  @AutoClose private Checkout checkout;
  private Path cache;

  @BeforeAll
  static void buildReporter(@TempDir Path folder) {
    reporter = Checkout.buildReporterJar(folder);
  }

  @BeforeEach
  void createCheckout(@TempDir Path folder) throws IOException {
    checkout = new Checkout(folder, reporter);
    checkout.run("jlit");
    checkout.environment.put("HOME", folder.resolve("my home").toString());
    cache = folder.resolve("my home/.cache/jlit");
  }

  @Test
  void racingFirstRunsMakeOneArchiveThatLaterRunsLoadFrom() throws Exception {
    List<Started> all = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      all.add(checkout.start(checkout.path("scripts/jlit").toString()));
    }
    assertThat(all).map(started -> started.finish().status()).containsOnly(7);
    awaitEntryOtherThan("");

    // Only the training run can have brought this class in: the JDK's own archive lacks it.
    checkout.environment.put("JLIT_JAVA_OPTS", "-Xshare:on -Xlog:class+load");
    assertThat(checkout.run("jlit").out())
        .contains(".ManagementFactory source: shared objects file");
    checkout.environment.put("JLIT_NO_CACHE", "1");
    assertThat(checkout.run("jlit").out()).contains(".ManagementFactory source: jrt:");
  }

  @Test
  void anOutdatedOrDamagedArchiveIsReplacedAndNeverUsed() throws Exception {
    runsWithoutAnArchive();
    String first = awaitEntryOtherThan("");

    // Older, not newer: unpacking an earlier release over a later one does this.
    Path jar = checkout.path("filecheck/target/filecheck.jar");
    FileTime earlier = FileTime.fromMillis(Files.getLastModifiedTime(jar).toMillis() - 1);
    Files.setLastModifiedTime(jar, earlier);
    runsWithoutAnArchive();
    String second = awaitEntryOtherThan(first);

    Path archive = cache.resolve(second).resolve("classes.jsa");
    Files.delete(archive);
    Files.writeString(archive, "damaged");
    runsWithoutAnArchive();
    awaitEntryOtherThan(second);
    assertThat(checkout.run("FileCheck").out()).contains(ARCHIVE_OPTION + cache);
  }

  @Test
  void anArchiveThatKeptItsSizeAndDateIsCheckedAfterABootOrACrash() throws Exception {
    runsWithoutAnArchive();
    String first = awaitEntryOtherThan("");
    assertThat(checkout.run("FileCheck").out()).contains(ARCHIVE_OPTION + cache);
    eraseBlocks(first);
    Files.writeString(cache.resolve(first).resolve("checked"), "an earlier boot\n");
    runsWithoutAnArchive();
    String second = awaitEntryOtherThan(first);

    assertThat(checkout.run("FileCheck").out()).contains(ARCHIVE_OPTION + cache);
    eraseBlocks(second);
    assertThat(checkout.runAfter("ulimit -c 0", "FileCheck").out()).contains("crash.log");
    runsWithoutAnArchive();
    awaitEntryOtherThan(second);
    assertThat(checkout.run("FileCheck").out()).contains(ARCHIVE_OPTION + cache);
  }

  private void eraseBlocks(String entry) throws IOException {
    Path archive = cache.resolve(entry).resolve("classes.jsa");
    FileTime date = Files.getLastModifiedTime(archive);
    byte[] bytes = Files.readAllBytes(archive);
    Arrays.fill(bytes, 1 << 20, 6 << 20, (byte) 0);
    Files.delete(archive);
    Files.setLastModifiedTime(Files.write(archive, bytes), date);
  }

  @Test
  void anotherUsersEntryInOurFolderIsNeverUsed() throws Exception {
    assumeTrue(System.getProperty("user.name").equals("root"), "only root can give a file away");
    runsWithoutAnArchive();
    String foreign = awaitEntryOtherThan("");
    Files.setAttribute(cache.resolve(foreign), "unix:uid", 12345);
    runsWithoutAnArchive();
    awaitEntryOtherThan(foreign);
  }

  @Test
  void verificationIsOffOnlyWhereNoClassOfAUsersCanBeLoaded() throws Exception {
    String off = "-XX:-BytecodeVerificationRemote";
    checkout.run("jlit");
    awaitEntryOtherThan("");
    assertThat(checkout.run("jlit", "-j2", "tests").out()).contains(off);
    for (String word : List.of("--java-tool=javac", "--java-t", "@options")) {
      assertThat(checkout.run("jlit", word).out()).contains(ARCHIVE_OPTION).doesNotContain(off);
    }
    for (String name :
        List.of("LIT_OPTS", "JLIT_CLASSPATH", "JLIT_JAVA_OPTS", "JAVA_TOOL_OPTIONS")) {
      assertThat(checkout.runAfter("export " + name + "=-Dx", "jlit").out())
          .contains(ARCHIVE_OPTION)
          .doesNotContain(off);
    }
  }

  @Test
  void aCacheThatCannotBeWrittenIsNoError() throws IOException {
    checkout.environment.put("XDG_CACHE_HOME", checkout.path("pom.xml").toString());
    runsWithoutAnArchive();
  }

  @Test
  void aDiskThatWasFullGetsItsArchiveOnTheNextRun() throws Exception {
    Path df = checkout.path("bin/df");
    Path real = Files.move(df, checkout.path("real df"));
    Files.writeString(df, "#!/bin/sh\necho heading\necho disk 100 100 0\n: >\"$0.asked\"\n");
    assertThat(df.toFile().setExecutable(true)).isTrue();
    runsWithoutAnArchive();
    Workspace.await(() -> Files.exists(checkout.path("bin/df.asked")));
    assertThat(cache).isEmptyDirectory();

    Files.delete(df);
    Files.move(real, df);
    runsWithoutAnArchive();
    awaitEntryOtherThan("");
    assertThat(checkout.run("FileCheck").out()).contains(ARCHIVE_OPTION + cache);
  }

  @Test
  void aFailedAttemptIsRepeatedAnHourLater() throws Exception {
    Path training = checkout.path("scripts/launcher/training");
    Path away = Files.move(training, checkout.path("away"));
    runsWithoutAnArchive();
    String failed = awaitEntryOtherThan("");
    assertThat(cache.resolve(failed).resolve("classes.jsa")).doesNotExist();

    Files.move(away, training);
    Files.setLastModifiedTime(
        cache.resolve(failed), FileTime.from(Instant.now().minusSeconds(3700)));
    runsWithoutAnArchive();
    awaitEntryOtherThan(failed);
    assertThat(checkout.run("FileCheck").out()).contains(ARCHIVE_OPTION + cache);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void theCallersLockIsFreeWhileTheArchiveIsStillBeingMade() throws Exception {
    // This cp holds the builder at its first step until the gate opens.
    Path gate = checkout.path("gate");
    Files.delete(checkout.path("bin/cp"));
    Files.writeString(
        checkout.path("bin/cp"),
        "#!/bin/sh\n: >'%1$s.reached'\nuntil [ -e '%1$s' ]; do sleep 0.05; done\nexit 1\n"
            .formatted(gate));
    assertThat(checkout.path("bin/cp").toFile().setExecutable(true)).isTrue();
    String flock = Tools.require("flock").toString();
    try {
      checkout.runAfter("exec 3>low 200>high && %1$s 3 && %1$s 200".formatted(flock), "FileCheck");
      Workspace.await(() -> Files.exists(checkout.path("gate.reached")));
      assertThat(checkout.start(flock, "-n", "low", flock, "-n", "high", "ls").finish().status())
          .isZero();
    } finally {
      Files.createFile(gate);
    }
    awaitEntryOtherThan("");
  }

  private void runsWithoutAnArchive() throws IOException {
    Output output = checkout.run("FileCheck");
    assertThat(output.out()).startsWith("main ").doesNotContain(ARCHIVE_OPTION);
    assertThat(output.err()).isEmpty();
  }

  /** Waits until the cache holds one finished entry and nothing else. */
  private String awaitEntryOtherThan(String old) throws InterruptedException {
    String[] found = {old};
    Workspace.await(
        () -> {
          String[] names = Objects.requireNonNullElse(cache.toFile().list(), new String[0]);
          found[0] = names.length == 1 && !names[0].startsWith("making-") ? names[0] : old;
          return !found[0].equals(old);
        });
    return found[0];
  }
}
