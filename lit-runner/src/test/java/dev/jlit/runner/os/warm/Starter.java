package dev.jlit.runner.os.warm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.os.process.Capture;
import dev.jlit.runner.os.process.Child;
import dev.jlit.runner.os.process.ColdLauncher;
import dev.jlit.runner.os.process.Launch;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.os.process.Pump;
import dev.jlit.runner.os.process.TemporaryFolder;
import dev.jlit.runner.os.process.UserCache;
import dev.jlit.runner.result.Termination;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** Starts a tool as the tests of one run would. Tests change its fields to vary the launch. */
final class Starter implements AutoCloseable {
  record Ran(Termination end, String stdout, String stderr, boolean warm) {}

  final List<String> notes = new CopyOnWriteArrayList<>();
  final Map<String, String> environment = new HashMap<>(Map.of("PATH", "/usr/bin:/bin"));
  Path program;
  Path folder;
  Launch.Streams streams = Launch.Streams.PIPES;
  Launch.SignalWatch signals = Launch.SignalWatch.IGNORED;
  List<String> limits = List.of();
  boolean marked;

  final WarmLauncher launcher;
  final UserCache cache;

  private final TemporaryFolder temporary;

  Starter(Path program, Path folder) {
    this.program = program;
    this.folder = folder;
    temporary = new TemporaryFolder(Map.of("TMPDIR", folder.toString()));
    cache = new UserCache(Map.of("XDG_CACHE_HOME", folder.resolve(".cache").toString()), temporary);
    launcher = new WarmLauncher(List.of(folder), cache, notes::add);
  }

  Launch launch(String... arguments) {
    List<String> argv = new ArrayList<>(List.of(program.toString()));
    argv.addAll(List.of(arguments));
    return new Launch(program, argv, folder, environment, marked, streams, limits, signals);
  }

  ProcessScope newScope() {
    return new ProcessScope(temporary, launcher);
  }

  /** Warm or cold, as the launcher sees fit. */
  Ran run(String... arguments) {
    return run(newScope(), arguments);
  }

  Ran runCold(String... arguments) {
    return run(new ProcessScope(temporary, new ColdLauncher()), arguments);
  }

  /** As a long run starts what it does not fork. */
  Ran runSpawned(String... arguments) {
    launcher.expectTests(Integer.MAX_VALUE);
    return run(new ProcessScope(temporary, launcher.alwaysCold()), arguments);
  }

  Ran runWarm(String... arguments) throws InterruptedException {
    awaitHolder();
    Ran ran = run(arguments);
    assertThat(ran.warm()).as("warm; %s", notes).isTrue();
    return ran;
  }

  void awaitHolder() throws InterruptedException {
    notes.clear();
    Workspace.await(() -> run("nothing").warm() || !notes.isEmpty());
    assertThat(notes).isEmpty();
  }

  /** Starts it until the launcher has said why it will not be warm. */
  String awaitRefusal() throws InterruptedException {
    Workspace.await(
        () -> {
          Ran ran = run("exit", "7");
          assertThat(ran.warm()).as("warm").isFalse();
          assertThat(ran.end()).as(ran.stderr()).isEqualTo(new Termination.Exited(7));
          return !notes.isEmpty();
        });
    return notes.get(0);
  }

  private Ran run(ProcessScope scope, String... arguments) {
    Capture stdout = new Capture();
    Capture stderr = new Capture();
    try (Pump pump = new Pump(scope)) {
      Child child = pump.start(launch(arguments), null, stdout, stderr);
      pump.finish();
      return new Ran(child.termination(), stdout.text(), stderr.text(), child.startedWarm());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    launcher.close();
  }
}
