package dev.jlit.runner.os.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.jlit.runner.Tools;
import dev.jlit.runner.result.Termination;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class PumpTest {
  @TempDir Path folder;
  private ProcessScope scope;
  private final Map<String, String> environment =
      Map.of("PATH", Tools.require("sh").getParent().toString());

  @BeforeEach
  void openScope() {
    scope =
        new ProcessScope(
            new TemporaryFolder(Map.of("TMPDIR", folder.toString())), new ColdLauncher());
  }

  private Launch launch(String... argv) throws IOException {
    return Launch.of(List.of(argv), folder, environment, Launch.Streams.PIPES);
  }

  @Test
  void yesIntoHeadIsStoppedAtTheLimit() throws IOException {
    Capture output = new Capture();
    List<Child> producer = new ArrayList<>();
    try (Pump pump = new Pump(scope, 8 << 20)) {
      Pipe pipe = pump.newPipe();
      producer.add(pump.start(launch("yes"), null, pipe.writer(), output));
      pump.start(launch("head", "-1"), pipe, output, output);
      assertThatThrownBy(pump::finish)
          .isInstanceOf(PipeOverflowException.class)
          .hasMessageContaining("8 MiB");
    }
    assertThat(output.text()).isEqualTo("y\n");
    while (!producer.get(0).hasExited()) {
      Thread.onSpinWait();
    }
  }

  @Test
  void aSpoolKeepsTheOrderOfItsBytesAcrossMemoryAndFile() throws IOException {
    Random random = new Random(1);
    byte[] all = new byte[20 << 20];
    random.nextBytes(all);
    Spool spool = new Spool(scope);
    ByteArrayOutputStream taken = new ByteArrayOutputStream();
    byte[] buffer = new byte[200_000];
    for (int put = 0; taken.size() < all.length; ) {
      int length =
          Math.min(random.nextInt(put / (7 << 20) == 1 ? 20_000 : 400_000), all.length - put);
      spool.put(all, put, length);
      put += length;
      taken.write(buffer, 0, spool.take(buffer, 0, random.nextInt(buffer.length)));
    }
    spool.close();
    assertThat(Arrays.equals(taken.toByteArray(), all)).isTrue();
  }

  @Test
  void aCaptureKeepsBothEnds() throws IOException {
    Capture capture = new Capture(4);
    capture.write("abcdefgh".getBytes(UTF_8));
    assertThat(capture.text()).isEqualTo("abcdefgh");
    capture.write("ijklmnopq".getBytes(UTF_8));
    assertThat(capture.text()).isEqualTo("abcd\n[... 9 bytes left out ...]\nnopq");
  }

  @Test
  void argumentsArePassedVerbatim() {
    List<String> argv =
        List.of(
            "sh", "-c", "printf '[%s]' \"$@\"; echo e >&2; exit 3", "sh", " a ", "", "\"'", "${x}");
    assertThat(Programs.capture(argv, folder, environment, scope))
        .isEqualTo(new Programs.Captured(3, "[ a ][][\"'][${x}]", "e\n", true));
  }

  @Test
  void aProgramThatDoesNotRunHasAStatusOfItsOwn() {
    assertThat(Programs.capture(List.of("no-such-tool"), folder, environment, scope))
        .isEqualTo(new Programs.Captured(127, "", "'no-such-tool': command not found\n", false));
    scope.cancel();
    assertThat(Programs.capture(List.of("sh"), folder, environment, scope).status())
        .isEqualTo(Programs.KILLED);
  }

  @Test
  void aLongLivedChildAnswersUntilItsScopeIsCancelled() throws Exception {
    Process cat = Programs.start(List.of("cat"), folder, environment, scope);
    cat.getOutputStream().write('x');
    cat.getOutputStream().flush();
    assertThat(cat.getInputStream().read()).isEqualTo('x');
    scope.cancel();
    assertThat(cat.waitFor()).isEqualTo(Programs.KILLED);
  }

  @Test
  void aWrapperThatCannotForkIsNotTakenForAFailedProgram() throws Exception {
    // The limit does not bind root.
    String stranger =
        "setpriv --reuid 54322 --inh-caps +dac_override --ambient-caps +dac_override ";
    assumeTrue(new ProcessBuilder("sh", "-c", stranger + "true").start().waitFor() == 0);
    SignalWrapper wrapper = new SignalWrapper(launch("true"), scope.temporaryFolder());
    List<String> argv = new ArrayList<>(List.of((stranger + "prlimit --nproc=1").split(" ")));
    argv.addAll(wrapper.command(""));
    argv.add("true");
    int status = new ProcessBuilder(argv).start().waitFor();
    assertThatThrownBy(() -> wrapper.termination(status))
        .hasMessageContaining("cannot start another process");
  }

  @Test
  void aWrapperThatStopsForAnyOtherReasonGivesNoVerdict() throws Exception {
    SignalWrapper wrapper = new SignalWrapper(launch("true"), scope.temporaryFolder());
    int status = new ProcessBuilder(wrapper.command("if;")).start().waitFor();
    assertThat(wrapper.termination(status)).isInstanceOf(Termination.Undecided.class);
  }

  @Test
  void aProcessWhoseInputIsLostIsKilledAndHasNoStatus() throws Exception {
    Capture output = new Capture();
    try (Pump pump = new Pump(scope)) {
      Pipe pipe = pump.newPipe();
      pipe.put(new byte[8192], 0, 8192);
      Set<Thread> others = Thread.getAllStackTraces().keySet();
      Child reader = pump.start(launch("sh", "-c", "cat; echo whole"), pipe, output, output);
      reader.move(pump);
      Thread.getAllStackTraces().keySet().stream()
          .filter(thread -> !others.contains(thread) && thread.getName().equals("jlit-stdin"))
          .forEach(Thread::interrupt);
      assertThatThrownBy(pump::finish).hasMessageContaining("input was lost");
    }
    assertThat(output.text()).doesNotContain("whole");
  }
}
