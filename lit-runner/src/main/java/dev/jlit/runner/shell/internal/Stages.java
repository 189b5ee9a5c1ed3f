package dev.jlit.runner.shell.internal;

import dev.jlit.runner.command.Invocation;
import dev.jlit.runner.command.JavaCommand;
import dev.jlit.runner.command.JavaMain;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.os.process.Programs;
import dev.jlit.runner.shell.builtin.BuiltinOverride;
import dev.jlit.runner.shell.builtin.Builtins;
import dev.jlit.runner.shell.builtin.Subcommands;
import dev.jlit.runner.shell.common.FileCheckTool;
import dev.jlit.runner.shell.common.Independence;
import dev.jlit.runner.shell.common.NoVerdict;
import dev.jlit.runner.shell.common.ShellOptions;
import dev.jlit.runner.shell.internal.Redirects.Target;
import dev.jlit.runner.shell.internal.Redirects.ToFile;
import dev.jlit.runner.shell.syntax.Syntax.Command;
import dev.jlit.runner.shell.syntax.Syntax.Redirection;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides what a command's name means: a Java command, then a built-in, then a program. */
final class Stages {
  private final ShellOptions options;
  private final ShellState state;
  private final ProcessScope scope;
  private final ListRun.Setting setting;

  Stages(ListRun.Setting setting) {
    this.setting = setting;
    this.options = setting.options();
    this.state = setting.state();
    this.scope = setting.scope();
  }

  /** Plans a command, which may be the first and the last of its pipeline. */
  Stage plan(Call call, Command written, boolean first, boolean last)
      throws IOException, NoVerdict {
    boolean alone = first && last;
    Redirects given = setting.streams().forCommand(first, last);
    String name = call.name();
    JavaCommand users = options.javaCommands().get(name);
    boolean builtIn =
        users == null
            && scope.findMain(call.argv()).isEmpty()
            && !options.externalTools().contains(name);
    JavaCommand standalone = builtIn && (alone || !name.equals("echo")) ? standalone(name) : null;
    if (standalone != null) {
      return planStandalone(call, standalone, written.redirections(), given, alone);
    }
    Redirects redirects = given.with(written.redirections(), state.folder());
    setting.streams().noteReader(name, redirects.stdin());
    if (!written.body().isEmpty()) {
      return new SubshellStage(call, redirects, written.body(), setting);
    }
    return planCommand(
        Programs.WINDOWS ? call.withoutDevNull(scope.temporaryFolder()) : call, redirects, builtIn);
  }

  private Stage planCommand(Call call, Redirects redirects, boolean builtIn)
      throws IOException, NoVerdict {
    String name = call.name();
    JavaCommand command = builtIn ? tool(call) : options.javaCommands().get(name);
    if (command == null) {
      return new ProgramStage(call, redirects, findProgram(call, redirects), state, options, scope);
    }
    if (!state.folder().toFile().isDirectory()) {
      throw NoVerdict.refusal(
          Programs.cannotStart(name, "a missing working folder: '" + state.folder() + "'"));
    }
    boolean ours = builtIn || command instanceof BuiltinOverride;
    return new JavaStage(call, redirects, command, ours, state.folder());
  }

  /** Creates or empties the files that a command which will not run would have written. */
  static void touchOutputs(Redirects redirects) throws IOException {
    for (Target target : List.of(redirects.stdout(), redirects.stderr())) {
      if (target instanceof ToFile file && (file.file.isFile() || !file.file.exists())) {
        file.open().close();
      }
    }
  }

  private Path findProgram(Call call, Redirects redirects) throws IOException, NoVerdict {
    try {
      return scope.findMain(call.argv()).isPresent()
          ? JavaMain.java()
          : ProgramStage.find(call, state);
    } catch (NoVerdict e) {
      touchOutputs(redirects);
      throw e;
    }
  }

  private @Nullable JavaCommand tool(Call call) {
    String name = call.name();
    if (name.equals("jlit")) {
      return Subcommands.of(call.args(), scope);
    }
    return name.equals(FileCheckTool.NAME)
        ? new FileCheckTool(
            FileCheckTool.CrossCheck.of(options, scope), call.negations(), setting.wantsCauses())
        : Builtins.tool(name);
  }

  private @Nullable JavaCommand standalone(String name) {
    return name.equals(":") || Independence.STATE_CHANGERS.contains(name)
        ? new StateCommand(name, state)
        : Builtins.standalone(name);
  }

  /** As in lit, these take part in no pipeline, and all but echo ignore their redirects. */
  private Stage planStandalone(
      Call call,
      JavaCommand command,
      List<Redirection> redirections,
      Redirects given,
      boolean alone)
      throws NoVerdict {
    String name = call.name();
    if (call.prefix().underEnv() || call.expectsCrash()) {
      String caller = call.prefix().underEnv() ? "env" : "not --crash";
      throw NoVerdict.refusal("Error: '" + caller + "' cannot call '" + name + "'");
    }
    if (!alone) {
      throw NoVerdict.refusal("Unsupported: '" + name + "' cannot be part of a pipeline");
    }
    Redirects redirects =
        given.with(name.equals("echo") ? redirections : List.of(), state.folder());
    if (!redirects.stdin().equals(given.stdin()) || !redirects.stderr().equals(given.stderr())) {
      throw NoVerdict.refusal("stdin and stderr redirects not supported for echo");
    }
    return new JavaStage(call, redirects, command, true, state.folder());
  }

  private record StateCommand(String name, ShellState state) implements JavaCommand {
    @Override
    public int run(Invocation call) throws NoVerdict {
      if (!name.equals(":")) {
        state.apply(name, call.args());
      }
      return 0;
    }
  }
}
