package dev.jlit.runner.os.warm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.os.process.Capture;
import dev.jlit.runner.os.process.Child;
import dev.jlit.runner.os.process.Launch;
import dev.jlit.runner.os.process.Pipe;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.os.process.Pump;
import dev.jlit.runner.result.Termination;
import java.io.InterruptedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How holders and their commands end. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class HolderTest extends WithFakeTool {
  @Test
  void cancellingKillsAWarmCommandAndItsOrphanButNotTheHolder() throws Exception {
    starter.marked = true;
    starter.awaitHolder();
    Path said = folder.resolve("pid");
    starter.streams =
        new Launch.Streams(Redirect.PIPE, Redirect.to(said.toFile()), Redirect.PIPE, false);
    ProcessScope scope = starter.newScope();
    try (Pump pump = new Pump(scope)) {
      Child child = pump.start(starter.launch("orphan"), null, new Capture(), new Capture());
      assertThat(child.startedWarm()).isTrue();
      Workspace.await(() -> said.toFile().length() > 0);
      scope.cancel();
      assertThatThrownBy(pump::finish).isInstanceOf(InterruptedIOException.class);
    }

    long orphan = Long.parseLong(Files.readString(said).strip());
    Workspace.await(() -> !Workspace.isRunning(orphan));
    assertThat(starter.run("nothing").warm()).isTrue();
  }

  @Test
  void aCommandOutlivesItsHolderAndTheNextOneStartsCold() throws Exception {
    starter.awaitHolder();
    Capture output = new Capture();
    try (Pump pump = new Pump(starter.newScope())) {
      Pipe input = pump.newPipe();
      Child child = pump.start(starter.launch("copy"), input, output, new Capture());
      tool.holders().get(0).destroyForcibly();
      Workspace.await(() -> tool.holders().isEmpty());
      input.writer().write('x');
      input.writer().close();
      pump.finish();
      assertThat(child.startedWarm()).isTrue();
      assertThat(child.termination()).isEqualTo(new Termination.Exited(0));
    }
    assertThat(output.text()).isEqualTo("x");
    assertThat(starter.run("version"))
        .isEqualTo(new Starter.Ran(new Termination.Exited(0), "old\n", "", false));
    starter.awaitHolder();
  }

  @Test
  void eachCommandRunsOnceWhileHoldersAreBeingKilled() throws Exception {
    starter.awaitHolder();
    Path log = folder.resolve("log");
    starter.streams =
        new Launch.Streams(Redirect.PIPE, Redirect.appendTo(log.toFile()), Redirect.PIPE, false);
    CompletableFuture<Void> commands =
        CompletableFuture.runAsync(
            () -> {
              for (int i = 0; i < 300; i++) {
                assertThat(starter.run("version").end()).isEqualTo(new Termination.Exited(0));
              }
            });
    while (!commands.isDone()) {
      tool.holders().forEach(ProcessHandle::destroyForcibly);
    }
    commands.get();
    assertThat(Files.readAllLines(log)).hasSize(300);
  }

  @ParameterizedTest
  @ValueSource(strings = {"INT", "WINCH", "TSTP", "STOP", "CONT"})
  void aSignalForTheHolderReachesNoCommand(String signal) throws Exception {
    starter.awaitHolder();
    tool.shell("kill -" + signal + " " + tool.holders().get(0).pid());
    assertThat(starter.run("version"))
        .isEqualTo(new Starter.Ran(new Termination.Exited(0), "old\n", "", true));
  }

  @Test
  void aLoadThatNeverEndsStopsNoCommandAndEndsWithTheRun() throws Exception {
    starter.environment.put("AT_LOAD", "spin");
    Workspace.await(() -> !starter.run("nothing").warm() && !tool.holders().isEmpty());
    assertThat(starter.run("version").stdout()).isEqualTo("old\n");
    starter.close();
    Workspace.await(() -> tool.holders().isEmpty());
  }

  @Test
  void holdersAreBoundedInNumber() throws Exception {
    for (int i = 0; i < Holders.MAX_HOLDERS + 2; i++) {
      starter.environment.put("PRODUCER", Integer.toString(i));
      starter.awaitHolder();
    }
    Workspace.await(() -> tool.holders().size() == Holders.MAX_HOLDERS);
  }

  @Test
  void aHolderIsReplacedAsTheRunGoesOn() throws Exception {
    String first = starter.runWarm("layout").stdout();
    for (int i = 0; i < HolderPool.COMMANDS_PER_HOLDER; i++) {
      assertThat(starter.run("nothing").warm()).isTrue();
    }
    Workspace.await(() -> !starter.run("layout").stdout().equals(first));

    assertThat(starter.run("nothing").warm()).isTrue();
    Workspace.await(() -> tool.holders().size() == 1);
  }

  @Test
  void commandsLeaveNoZombieBehind() throws Exception {
    starter.awaitHolder();

    long children = ProcessHandle.current().children().count();
    for (int i = 0; i < 50; i++) {
      assertThat(starter.run("version").warm()).isTrue();
      try (Pump abandoned = new Pump(starter.newScope())) {
        abandoned.start(starter.launch("copy"), abandoned.newPipe(), new Capture(), new Capture());
      }
    }

    assertThat(ProcessHandle.current().children().count()).isLessThan(children + 10);
  }
}
