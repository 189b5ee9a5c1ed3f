package dev.jlit.runner.shell.shim;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.filecheck.Result;
import dev.jlit.runner.command.Invocation;
import dev.jlit.runner.command.JavaCommand;
import dev.jlit.runner.command.RefusedCallException;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.os.process.SignalNote;
import dev.jlit.runner.result.Negation;
import dev.jlit.runner.result.Termination;
import dev.jlit.runner.shell.builtin.Builtins;
import dev.jlit.runner.shell.builtin.RefusedUsageException;
import dev.jlit.runner.shell.builtin.Subcommands;
import dev.jlit.runner.shell.common.FileCheckTool;
import dev.jlit.runner.shell.common.NeverStarted;
import dev.jlit.runner.shell.common.NoVerdict;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The implementations of the shimmed tools, which run in this JVM or else in one that the shim
 * starts.
 */
public final class ShimmedTools {
  public static final List<String> NAMES =
      List.of(FileCheckTool.NAME, "not", "count", "split-file");

  /** What a JVM of a shim's own adds to a verdict's status. One less stands for no verdict. */
  static final int VERDICT_BASE = 64;

  /**
   * How a call ended.
   *
   * @param noVerdict why the status means nothing, if so
   * @param check the diagnostics of a FileCheck that failed
   */
  public record Answer(int status, @Nullable NoVerdict noVerdict, @Nullable Result check) {}

  private ShimmedTools() {}

  /** Runs a tool for a shim that started this JVM, and gives the status that the shim expects. */
  public static int runAlone(String name, Invocation call) throws IOException {
    Answer answer = run(name, call, null);
    return answer.noVerdict() == null ? VERDICT_BASE + answer.status() : VERDICT_BASE - 1;
  }

  static Answer run(String name, Invocation call, FileCheckTool.@Nullable CrossCheck crossCheck)
      throws IOException {
    NoVerdict noVerdict;
    try {
      if (name.equals(FileCheckTool.NAME)) {
        FileCheckTool fileCheck = new FileCheckTool(crossCheck, List.of(), true);
        return new Answer(fileCheck.run(call), null, fileCheck.failure());
      }
      if (!name.equals("not") && !UTF_8.newEncoder().canEncode(String.join(" ", call.args()))) {
        throw NoVerdict.unresolved(name + " cannot take an argument that is not UTF-8");
      }
      if (name.equals(Subcommands.SHIM)) {
        JavaCommand subcommand = Subcommands.of(call.args(), new ProcessScope());
        return new Answer(Objects.requireNonNull(subcommand).run(call), null, null);
      }
      JavaCommand tool = name.equals("not") ? ShimmedTools::judge : Builtins.tool(name);
      return new Answer(Objects.requireNonNull(tool, name).run(call), null, null);
    } catch (NoVerdict e) {
      noVerdict = e;
    } catch (RefusedUsageException e) {
      noVerdict = NoVerdict.refusal(e.getMessage());
    } catch (RefusedCallException e) {
      noVerdict = NoVerdict.unresolved(String.valueOf(e.getMessage()));
    } catch (Exception | OutOfMemoryError | StackOverflowError e) {
      noVerdict = NoVerdict.unfinished(name, e);
    }
    call.stderr().write((noVerdict.text() + "\n").getBytes(UTF_8));
    return new Answer(noVerdict.status(), noVerdict, null);
  }

  /** The arguments are the negation, its program, that program's status, and the note. */
  private static int judge(Invocation call) throws IOException, NoVerdict {
    boolean expectsCrash = call.args().get(0).equals(Negation.NOT_CRASH.spelling());
    String program = call.args().get(1);
    int status = Integer.parseInt(call.args().get(2));
    String note = call.args().get(3);
    if (NeverStarted.isShellsStatus(status)) {
      // The program's stderr, which would tell more, has gone by unseen.
      throw NoVerdict.unresolved(NeverStarted.presumed("'" + program + "'", status));
    }
    Termination end = SignalNote.read(program, status, note);
    if (end instanceof Termination.Undecided undecided) {
      throw NoVerdict.unresolved(undecided.cause());
    }
    if (end.crashed()) {
      call.stderr().write(("error: " + SignalNote.said(note)).getBytes(UTF_8));
    }
    return Negation.apply(List.of(expectsCrash ? Negation.NOT_CRASH : Negation.NOT), end);
  }
}
