package dev.jlit.runner.os.warm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Tools;
import dev.jlit.runner.Workspace;
import dev.jlit.runner.os.process.Launch;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever could make a warm start differ leads to a cold one. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class ColdFallbackTest extends WithFakeTool {
  @ParameterizedTest
  @CsvSource({
    "thread, makes the system call",
    "pid, makes the system call",
    "random, GETRANDOM",
    "random-word, GETRANDOM",
    "random-byte, may use a random byte",
    "lent-random-byte, may use a random byte",
    "time, the clock",
    "clock, as it loads",
    "stdin, READ",
    "urandom, reads /dev/urandom",
    "proc, reads /proc/self/cmdline",
    "folder, makes the system call",
    "relative-found, in the working folder",
    "print, makes the system call",
    "stdout, LSEEK",
    "open, keeps a file open",
    "share, MMAP",
    "block-signals, blocks SIGTRAP",
    "large, too much memory",
    "new-variable, changes its environment",
    "noted-and-new-variable, changes its environment",
    "noted-and-cleared, changes its environment",
    "keep-test-name, a variable of one test",
    "copy-test-name, a variable of one test",
    "hash-test-name, a variable of one test",
    "keep-found-test-name, keeps a variable of one test",
    "copy-found-test-name, keeps a variable of one test",
    "linked-proc, reads /usr/../proc/version",
    "old-variable, changes its environment",
    "read-arguments, reads its arguments",
    "keep-arguments, keeps its arguments"
  })
  void aLoadThatAForkCannotShareIsRefused(String deed, String reason) throws Exception {
    starter.environment.put("AT_LOAD", deed);
    starter.environment.put(Launch.TEST_VARIABLE, "s :: a.test");
    assertThat(starter.awaitRefusal()).contains(reason);
  }

  @ParameterizedTest
  @CsvSource({
    "LD_PRELOAD, libm.so.6, LD_PRELOAD is set",
    "LD_BIND_NOW, 1, LD_BIND_NOW is set",
    "GLIBC_TUNABLES, glibc.malloc.perturb=1, GLIBC_TUNABLES is set"
  })
  void soAreTheLoadersVariables(String name, String value, String reason) throws Exception {
    starter.environment.put(name, value);
    assertThat(starter.awaitRefusal()).contains(reason);
  }

  @ParameterizedTest
  @CsvSource({
    "/usr/lib:, cp $L .",
    "lib, mkdir lib; cp $L lib",
    "./lib, mkdir lib; cp $L lib",
    ":/usr/lib, mkdir -p glibc-hwcaps/x86-64-v2; cp $L glibc-hwcaps/x86-64-v2"
  })
  void aRelativeSearchPathIsWarmOnlyInFoldersWhereItFindsNothing(String path, String change)
      throws Exception {
    starter.environment.put("LD_LIBRARY_PATH", path);
    assertThat(starter.runWarm("version").stdout()).isEqualTo("old\n");
    starter.folder = Files.createDirectory(folder.resolve("other"));

    tool.shell("L=$PWD/new/" + FakeTool.LIBRARY + "; cd '" + starter.folder + "'; " + change);

    assertThat(starter.run("version")).isEqualTo(starter.runCold("version"));
    assertThat(starter.run("version").stdout()).isEqualTo("new\n");
    starter.folder = folder;
    assertThat(starter.run("version").warm()).isTrue();
  }

  @Test
  void soIsAConstructorThatLooksInItsFolder() throws Exception {
    starter.environment.put("AT_LOAD", "relative");
    assertThat(starter.runWarm("version").stdout()).isEqualTo("old\n");
    Files.createFile(folder.resolve("settings"));
    assertThat(starter.run("version").stdout()).isEqualTo("set\n");
  }

  @ParameterizedTest
  @CsvSource({"pid, makes the system call", "keep-arguments, keeps its arguments"})
  void theProgramsOwnConstructorsAreAuditedToo(String deed, String reason, @TempDir Path place)
      throws Exception {
    useCopy(place, FakeTool.linkStatically());
    starter.environment.put("AT_LOAD", deed);
    assertThat(starter.awaitRefusal()).contains(reason);
  }

  @Test
  void aProgramThatReachesMainQuicklyIsNotHeld(@TempDir Path place) throws Exception {
    useCopy(place, FakeTool.linkStatically());
    starter.environment.put("AT_LOAD", "hurry");
    // A busy machine can make even this load look slow, so a holder that it gets is ended.
    Workspace.await(
        () -> {
          if (starter.run("nothing").warm()) {
            starter.close();
            starter = new Starter(starter.program, folder);
            starter.environment.put("AT_LOAD", "hurry");
          }
          return !starter.notes.isEmpty();
        });
    assertThat(starter.notes.get(0)).contains("reaches main quickly");
  }

  @Test
  void aSlowRunIsToldOfAReasonThatItsUserCanRemove(@TempDir Path place) throws Exception {
    useCopy(place, FakeTool.linkStatically() + " -Wl,--no-as-needed -l:libstdc++.so.6");
    starter.environment.put("LD_BIND_NOW", "1");
    starter.limits = List.of("umask 27");
    for (int i = 0; i < 60; i++) {
      starter.run("nothing");
    }
    assertThat(starter.launcher.advice(5)).isEmpty();
    starter.limits = List.of();

    Workspace.await(() -> !starter.run("nothing").warm() && starter.launcher.advice(5).isPresent());

    assertThat(starter.launcher.advice(5).orElseThrow())
        .matches("\\d+ commands of tool started cold, which is slower, because LD_BIND_NOW is set");
    assertThat(starter.launcher.advice(1)).as("a quick run").isEmpty();
    assertThat(starter.launcher.advice(3600)).as("a small part of the run").isEmpty();
  }

  @Test
  void limitsAnExpectedCrashADeviceAndAHugeCommandStartCold() throws Exception {
    starter.awaitHolder();
    assertThat(starter.run("nothing", "x".repeat(100_000)).warm()).isFalse();
    starter.limits = List.of("umask 27");
    assertThat(starter.run("describe").stdout()).contains("umask: 27");
    starter.limits = List.of();
    starter.signals = Launch.SignalWatch.EXPECTED;
    assertThat(starter.run("raise", "6").stderr()).contains("Abort");
    starter.signals = Launch.SignalWatch.IGNORED;
    Redirect device = Redirect.to(new File("/dev/zero"));
    starter.streams = new Launch.Streams(Redirect.PIPE, Redirect.PIPE, device, false);
    assertThat(starter.run("describe").stdout()).contains("stderr seeks: 1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "mv new/$L $L",
        "cp -p $L dated; cat new/$L >$L; touch -r dated $L",
        "cp new/$L first",
        "mkdir -p absent/lib; cp new/$L absent/lib",
        "cp tool new; ln -sf new/tool tool"
      })
  void aChangeOnDiskIsSeenByTheNextCommand(String change, @TempDir Path place) throws Exception {
    FakeTool copy = useCopy(place, "mkdir first");
    starter.environment.put("LD_LIBRARY_PATH", place + "/first:" + place + "/absent/lib");
    assertThat(starter.runWarm("version").stdout()).isEqualTo("old\n");

    copy.shell("L=" + FakeTool.LIBRARY + "; " + change);

    assertThat(starter.run("version").stdout()).isEqualTo("new\n");
    assertThat(starter.awaitRefusal()).contains("changed since the run began");
  }

  @Test
  void aSwitchedInstallIsSeenThoughItSharesTheProgram(@TempDir Path place) throws Exception {
    FakeTool copy = useCopy(place, "ln tool new/tool; ln -s . current");
    starter.program = place.resolve("current/tool");
    assertThat(starter.runWarm("version").stdout()).isEqualTo("old\n");

    copy.shell("ln -sfn new current");

    assertThat(starter.run("version").stdout()).isEqualTo("new\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"mkdir first; ln -s ../later/$L first", "ln -s later first"})
  void soIsALinkThatStopsDangling(String link, @TempDir Path place) throws Exception {
    FakeTool copy = useCopy(place, "L=" + FakeTool.LIBRARY + "; " + link);
    starter.environment.put("LD_LIBRARY_PATH", place + "/first");
    assertThat(starter.runWarm("version").stdout()).isEqualTo("old\n");

    copy.shell("mv new later");

    assertThat(starter.run("version").stdout()).isEqualTo("new\n");
  }

  @Test
  void aProgramThatATestBuiltIsNotHeld(@TempDir Path place) throws Exception {
    useCopy(place, "rm tool").shell("sleep 0.05; cp '" + tool.program() + "' .");
    assertThat(starter.awaitRefusal()).contains("tool has changed since the run began");
  }

  @Test
  void norIsOneThatATestMightOverwrite() throws Exception {
    useCopy(folder, "true");
    assertThat(starter.awaitRefusal()).contains("a folder that tests write to");
  }

  @Test
  void norIsASetuidProgram(@TempDir Path place) throws Exception {
    useCopy(place, "chmod u+s tool");
    assertThat(starter.awaitRefusal()).contains("privileges");
  }

  @ParameterizedTest
  @ValueSource(strings = {"address", "undefined"})
  void norIsOneWithASanitizer(String sanitizer, @TempDir Path place) throws Exception {
    String flags = " tool.c -L. -l:" + FakeTool.LIBRARY + " -Wl,-rpath,'$ORIGIN' -o tool";
    useCopy(place, Tools.require("gcc") + " -fsanitize=" + sanitizer + flags);
    starter.environment.put("ASAN_OPTIONS", "detect_leaks=0");
    assertThat(starter.awaitRefusal()).contains("sanitizer");
  }

  @Test
  void onlyProgramsOfGlibcAreCandidates() throws IOException {
    byte[] program = Files.readAllBytes(tool.program());
    String text = new String(program, ISO_8859_1);
    program[text.indexOf(Registers.LOADER)] = 'X';
    Path otherLibc = Files.write(folder.resolve("other"), program);
    Path script = Files.writeString(folder.resolve("script"), "#!/bin/sh\nexec tool\n");

    assertThat(isCandidate(tool.program())).isTrue();
    assertThat(List.of(otherLibc, script, folder.resolve("missing")))
        .noneMatch(ColdFallbackTest::isCandidate);
  }

  @Test
  void aDamagedProgramNeverBreaksTheSearchForItsLibraries() throws IOException {
    byte[] program = Files.readAllBytes(tool.program());
    Random random = new Random(14);
    int intact = 0;
    for (int round = 0; round < 300; round++) {
      byte[] damaged =
          Arrays.copyOf(
              program, round % 3 == 0 ? 1 + random.nextInt(program.length) : program.length);
      for (int i = 0; i < 20; i++) {
        damaged[random.nextInt(Math.min(damaged.length, 1024))] = (byte) random.nextInt();
      }
      ElfFile file = ElfFile.read(Files.write(folder.resolve("damaged"), damaged));
      intact += file.libraries().contains(FakeTool.LIBRARY) ? 1 : 0;
    }
    assertThat(intact).isBetween(1, 299);
  }

  private static boolean isCandidate(Path program) {
    Candidate candidate = new Candidate(program, new TestWriteScope(List.of(), 0));
    assertThat(candidate.isPromising(false)).as("at its first start").isFalse();
    for (int i = 0; i < 10; i++) {
      candidate.accept(TimeUnit.MILLISECONDS.toNanos(10));
    }
    return candidate.isPromising(false);
  }
}
