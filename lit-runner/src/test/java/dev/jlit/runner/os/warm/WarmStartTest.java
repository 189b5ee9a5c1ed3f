package dev.jlit.runner.os.warm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jlit.runner.os.process.Capture;
import dev.jlit.runner.os.process.Child;
import dev.jlit.runner.os.process.Launch;
import dev.jlit.runner.os.process.Pipe;
import dev.jlit.runner.os.process.Pump;
import dev.jlit.runner.result.Termination;
import java.io.File;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a warm command sees, compared with a cold one. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class WarmStartTest extends WithFakeTool {
  @Test
  void aCommandSeesTheSameAsAfterAColdStart() throws Exception {
    starter.environment.put("ODD NAME", "a=b");
    starter.environment.put("PRODUCER", "zork");
    starter.environment.put(Launch.TEST_VARIABLE, "first");
    starter.awaitHolder();
    starter.environment.put(Launch.TEST_VARIABLE, "a much longer name than the first");
    starter.folder = Files.createDirectory(folder.resolve("other folder"));

    assertSameWarmAndCold("describe", "", "two words", "'$x'");
    assertThat(starter.run("describe").stdout())
        .contains("producer: zork", "knows its thread: 1", "TracerPid:\t0", "much longer");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-pie -fPIE", "-no-pie", "-Wl,-z,now -fno-omit-frame-pointer"})
  void soDoesOneWhoseConstructorsAreItsOwn(String flags, @TempDir Path place) throws Exception {
    useCopy(place, FakeTool.linkStatically() + " " + flags);
    starter.environment.put("PRODUCER", "zork");

    assertSameWarmAndCold("describe", "two words");
    assertSameWarmAndCold("exit", "3");
    assertSameWarmAndCold("backtrace");
    assertSameWarmAndCold("end-thread");
    assertThat(starter.run("backtrace").stdout()).hasLineCount(5);
    assertThat(starter.run("end-thread").stdout()).isEqualTo("main has ended\n");
  }

  @ParameterizedTest
  @CsvSource({"LD_LLD, ld.lld", "LD_LIBRARY_PATH, /usr/lib:", "AT_LOAD, unread-random-byte"})
  void harmlessVariablesAndAnUnreadRandomByteChangeNothing(String name, String value)
      throws Exception {
    starter.environment.put(name, value);
    assertSameWarmAndCold("describe");
  }

  @Test
  void theArgumentsThatAnOlderGlibcKeepsInLibdlAreEachCommands(@TempDir Path place)
      throws Exception {
    Files.writeString(
        place.resolve("dl.c"),
        """
        int puts(const char *);
        static struct { char **argv; int argc; } kept;
        __attribute__((constructor)) static void note(int c, char **v) { kept.argc = c, kept.argv = v; }
        __attribute__((destructor)) static void show(void) { puts(kept.argv[kept.argc - 1]); }
        """);
    useCopy(
        place,
        FakeTool.compiler()
            + " -shared -fPIC dl.c -o libdl-2.28.so\n"
            + FakeTool.linkStatically()
            + " -Wl,--no-as-needed,-rpath,'$ORIGIN' -L. -ldl-2.28");

    assertThat(starter.runWarm("nothing", "last").stdout()).isEqualTo("last\n");
  }

  @Test
  void anyNumberOfArgumentsArrivesWhole() throws Exception {
    Random random = new Random(14);
    for (int count : new int[] {1, 2, 465, 466, 467, 2000}) {
      String[] words = new String[count];
      Arrays.setAll(words, i -> i == 0 ? "describe" : "é".repeat(random.nextInt(12)));
      assertSameWarmAndCold(words);
    }
  }

  @Test
  void eachKindOfStandardErrorHasAHolderOfItsOwn() throws Exception {
    Redirect file = Redirect.appendTo(folder.resolve("errors").toFile());
    for (Redirect stderr : List.of(Redirect.PIPE, file, Redirect.DISCARD)) {
      starter.streams = new Launch.Streams(Redirect.PIPE, Redirect.PIPE, stderr, false);
      assertSameWarmAndCold("describe");
    }
    assertThat(tool.holders()).hasSize(3);
  }

  @Test
  void redirectsReadTruncateAppendAndShareAnOffset() throws Exception {
    File input = Files.writeString(folder.resolve("in"), "abc").toFile();
    Path output = folder.resolve("out");
    starter.streams =
        new Launch.Streams(Redirect.from(input), Redirect.to(output.toFile()), Redirect.PIPE, true);
    starter.awaitHolder();
    Files.writeString(output, "a text that is longer");
    assertThat(starter.run("copy").warm()).isTrue();
    starter.streams =
        new Launch.Streams(
            Redirect.from(input), Redirect.appendTo(output.toFile()), Redirect.PIPE, true);
    assertThat(starter.run("copy").warm()).isTrue();

    assertThat(output).hasContent("a.b.c.a.b.c.");
  }

  @Test
  void aLongInputFlowsThroughTwoWarmCommands() throws Exception {
    starter.awaitHolder();
    String text = "0123456789".repeat(10_000);
    Capture output = new Capture();
    try (Pump pump = new Pump(starter.newScope())) {
      Pipe first = pump.newPipe();
      Pipe second = pump.newPipe();
      Child one = pump.start(starter.launch("copy"), first, second.writer(), new Capture());
      Child two = pump.start(starter.launch("copy"), second, output, new Capture());
      try (OutputStream writer = first.writer()) {
        writer.write(text.getBytes(UTF_8));
      }
      pump.finish();
      assertThat(one.startedWarm() && two.startedWarm()).isTrue();
    }
    assertThat(output.text()).isEqualTo(text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "2"})
  void whatABackgroundChildPrintsLateStillReachesThePipeline(String stream) throws Exception {
    starter.awaitHolder();
    try (Pump pump = new Pump(starter.newScope())) {
      Pipe pipe = pump.newPipe();
      OutputStream stdout = stream.equals("1") ? pipe.writer() : new Capture();
      OutputStream stderr = stream.equals("2") ? pipe.writer() : new Capture();
      assertThat(pump.start(starter.launch("late", stream), null, stdout, stderr).startedWarm())
          .isTrue();
      assertThat(pipe.reader()).hasContent("late");
    }
  }

  @Test
  void aRedirectOrFolderThatIsMissingFailsAsItWouldCold() throws Exception {
    starter.awaitHolder();
    Redirect missing = Redirect.from(folder.resolve("missing").toFile());
    starter.streams = new Launch.Streams(missing, Redirect.PIPE, Redirect.PIPE, false);
    assertThatThrownBy(() -> starter.run("copy")).hasMessageContaining("missing (No such file");
    starter.streams = Launch.Streams.PIPES;
    starter.folder = folder.resolve("missing");
    assertThatThrownBy(() -> starter.run("copy")).hasMessageContaining("No such file");

    starter.folder = folder;
    assertThat(starter.run("nothing").warm()).isTrue();
  }

  @Test
  void aSignalIsToldFromAnExitStatusOnlyWhenThatIsAsked() throws Exception {
    assertSameWarmAndCold("raise", "15");
    starter.signals = Launch.SignalWatch.TOLD_APART;
    assertThat(starter.runWarm("raise", "15").end()).isEqualTo(new Termination.Killed(15));
    assertThat(starter.runWarm("exit", "143").end()).isEqualTo(new Termination.Exited(143));
    assertThat(starter.runWarm("raise", "3").end()).isEqualTo(new Termination.Killed(3));
    assertThat(starter.runWarm("raise", "5").end()).isEqualTo(new Termination.Killed(5));
  }

  @Test
  void theStackGrowsToTheSameLimit() throws Exception {
    assertSameWarmAndCold("descend", "7900");
    assertSameWarmAndCold("descend", "8300");
  }

  @Test
  void aToolCanOpenALibraryAndRunItselfAgain() throws Exception {
    String plugin = tool.folder().resolve("plugin.so").toString();
    assertThat(starter.runWarm("open", plugin, "last").stdout()).isEqualTo("plugin: 4 last\n");
    assertThat(starter.runWarm("exec", "version").stdout()).isEqualTo("old\n");
  }

  @Test
  void aToolUnderAnotherNameSeesThatName() throws Exception {
    starter.awaitHolder();
    starter.program = Files.createSymbolicLink(folder.resolve("tool++"), tool.program());
    assertSameWarmAndCold("describe");
  }

  @Test
  void theHeapTheStackAndTheSeedDifferBetweenCommands() throws Exception {
    Set<String> seen = new HashSet<>();
    for (int i = 0; i < 6; i++) {
      starter.runWarm("addresses").stdout().lines().forEach(seen::add);
    }
    for (String kind : List.of("heap", "stack", "seed")) {
      assertThat(seen).filteredOn(line -> line.startsWith(kind)).hasSizeGreaterThan(2);
    }
  }

  @Test
  void workersThatStartAtOnceEachGetTheirOwnStreamsAndStatus() throws Exception {
    starter.awaitHolder();
    ExecutorService workers = Executors.newFixedThreadPool(8);
    List<Future<Starter.Ran>> results = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      String number = Integer.toString(i);
      results.add(workers.submit(() -> starter.run("describe", number)));
    }
    workers.shutdown();
    for (int i = 0; i < results.size(); i++) {
      assertThat(results.get(i).get().stdout())
          .containsOnlyOnce("argument 2: [")
          .contains("argument 2: [" + i + "]")
          .doesNotContain("descriptor 3");
    }
  }

  private void assertSameWarmAndCold(String... arguments) throws InterruptedException {
    Starter.Ran warm = starter.runWarm(arguments);
    Starter.Ran cold = starter.runCold(arguments);
    assertThat(warm.end()).isEqualTo(cold.end());
    assertThat(warm.stderr()).isEqualTo(cold.stderr());
    // The order of variables is nobody's promise.
    assertThat(warm.stdout().lines().sorted().toList())
        .isEqualTo(cold.stdout().lines().sorted().toList());
  }
}
