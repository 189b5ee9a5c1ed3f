package dev.jlit.runner.shell.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.os.process.Pipe;
import dev.jlit.runner.os.process.PipeFile;
import dev.jlit.runner.os.process.Pump;
import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.result.PipelineResult;
import dev.jlit.runner.result.Termination;
import dev.jlit.runner.shell.common.NoVerdict;
import dev.jlit.runner.shell.internal.Redirects.Standard;
import dev.jlit.runner.shell.internal.Redirects.Target;
import dev.jlit.runner.shell.internal.Redirects.ToFile;
import dev.jlit.runner.shell.syntax.Syntax.Pipeline;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Commands in parentheses. They run in turn on the pump's thread, with a copy of the state. */
final class SubshellStage extends Stage {
  private final List<Pipeline> body;
  private final ListRun.Setting outer;
  private @Nullable ListRun list;
  private @Nullable File inputCopy;
  private int status;

  SubshellStage(Call call, Redirects redirects, List<Pipeline> body, ListRun.Setting outer) {
    super(call, redirects);
    this.body = body;
    this.outer = outer;
  }

  @Override
  void run(Pump pump) throws IOException, NoVerdict {
    Stages.touchOutputs(redirects);
    Target stdin = inheritedInput();
    if (output == null) {
      runBody(stdin, null);
      return;
    }
    try (PipeFile pipeFile = new PipeFile(output, outer.scope())) {
      runBody(stdin, new ToFile("the pipe", pipeFile.file(), true));
      pipeFile.finish();
    }
    output.writer().close();
  }

  @Override
  Termination termination() {
    return new Termination.Exited(status);
  }

  @Override
  void release() {
    if (inputCopy != null) {
      inputCopy.delete();
    }
  }

  List<PipelineResult> results() {
    return list == null ? List.of() : list.results();
  }

  boolean wasNegated() {
    return list != null && list.wasNegated();
  }

  private void runBody(Target stdin, @Nullable Target pipe) throws NoVerdict {
    Target stdout = inherited(redirects.stdout(), pipe);
    Target stderr = redirects.merged() ? stdout : inherited(redirects.stderr(), pipe);
    // To a command within, OUT would mean the pipe to its own neighbour.
    Redirects streams =
        new Redirects(stdin, stdout, stderr == Standard.OUT ? Standard.ERR : stderr);
    ShellState state = outer.state().copy();
    list =
        new ListRun(
            new ListRun.Setting(
                outer.options(),
                state,
                outer.scope(),
                outer.fifoWaker(),
                new InheritedStreams(streams),
                outer.tap(),
                outer.wantsCauses(),
                /* singleOutput= */ false));
    status = list.run(body);
    if (state.shimsNamed()) {
      outer.state().noteShimNamed();
    }
    List<PipelineResult> results = list.results();
    for (CommandResult culprit : results.get(results.size() - 1).culprits()) {
      byte[] why = culprit.stderr().getBytes(UTF_8);
      stderrLog.write(why, 0, why.length);
    }
  }

  private static Target inherited(Target target, @Nullable Target pipe) {
    if (target instanceof ToFile file) {
      return new ToFile(file.name, file.file, true);
    }
    return target == Standard.OUT && pipe != null ? pipe : target;
  }

  private Target inheritedInput() throws IOException, NoVerdict {
    if (input != null && redirects.stdin() == Standard.IN) {
      return copyOf(input);
    }
    if (input != null) {
      input.reader().close();
    }
    return redirects.stdin();
  }

  private ToFile copyOf(Pipe pipe) throws IOException, NoVerdict {
    File file = outer.scope().temporaryFolder().annex().newFile().toFile();
    inputCopy = file;
    try (InputStream from = pipe.reader();
        OutputStream to = new FileOutputStream(file)) {
      byte[] buffer = new byte[1 << 16];
      long total = 0;
      for (int count; (count = from.read(buffer)) >= 0; total += count) {
        if (total > Pump.UNREAD_LIMIT_BYTES) {
          throw NoVerdict.unresolved(
              "a subshell's input is over " + (Pump.UNREAD_LIMIT_BYTES >> 20) + " MiB");
        }
        to.write(buffer, 0, count);
      }
    }
    return new ToFile("the pipe", file, false);
  }
}
