package dev.jlit.runner.os.warm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Tools;
import dev.jlit.runner.os.process.Launch;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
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
    "urandom, reads /dev/urandom",
    "proc, reads /proc/self/cmdline",
    "folder, makes the system call",
    "relative, 'settings'' in its working folder'",
    "print, makes the system call",
    "stdout, LSEEK",
    "open, keeps a file open",
    "share, MMAP",
    "large, too much memory",
    "new-variable, changes its environment",
    "noted-and-new-variable, changes its environment",
    "noted-and-cleared, changes its environment",
    "keep-test-name, a variable of one test",
    "copy-test-name, a variable of one test",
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
    "GLIBC_TUNABLES, glibc.malloc.perturb=1, GLIBC_TUNABLES is set",
    "LD_LIBRARY_PATH, lib, working folder",
    "LD_LIBRARY_PATH, /usr/lib:, working folder"
  })
  void soAreTheLoadersVariables(String name, String value, String reason) throws Exception {
    starter.environment.put(name, value);
    assertThat(starter.awaitRefusal()).contains(reason);
  }

  @Test
  void aVariableThatIsReadAtLoadIsNeverStale() throws Exception {
    starter.awaitHolder();
    starter.environment.put("PRODUCER", "zork");
    Starter.Ran first = starter.run("describe");

    assertThat(first.warm()).isFalse();
    assertThat(first.stdout()).contains("producer: zork");
    assertThat(starter.runWarm("describe").stdout()).contains("producer: zork");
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
  void onlyProgramsOfLlvmAndGlibcAreCandidates() throws IOException {
    byte[] program = Files.readAllBytes(tool.program());
    String text = new String(program, ISO_8859_1);
    program[text.indexOf(Registers.LOADER)] = 'X';
    Path otherLibc = Files.write(folder.resolve("other"), program);
    Path script = Files.writeString(folder.resolve("script"), "#!/bin/sh\nexec tool\n");

    assertThat(isCandidate(tool.program())).isTrue();
    assertThat(List.of(otherLibc, script, Tools.require("env"), folder.resolve("missing")))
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
    HoldCandidates candidates = new HoldCandidates();
    assertThat(candidates.includes(program)).as("at its first start").isFalse();
    for (int i = 0; i < 10; i++) {
      candidates.includes(program);
    }
    return candidates.includes(program);
  }
}
