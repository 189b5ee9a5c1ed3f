package dev.jlit.runner.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.filecheck.Result;
import dev.jlit.runner.builtin.UsageException;
import dev.jlit.runner.command.Invocation;
import dev.jlit.runner.command.JavaCommand;
import dev.jlit.runner.command.RefusedCallException;
import dev.jlit.runner.process.Pump;
import dev.jlit.runner.shell.Redirects.Standard;
import dev.jlit.runner.shell.Redirects.Target;
import dev.jlit.runner.shell.Redirects.ToFile;
import dev.jlit.runner.shell.syntax.Negation;
import dev.jlit.runner.util.IoErrors;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A command that runs inside the JVM, on the pump's thread. */
final class JavaStage extends Stage {
  /** What a shell reports for a process that aborted. */
  private static final int CRASH_STATUS = 134;

  private final JavaCommand command;
  private final boolean builtIn;
  private final Path folder;
  private int status;
  private boolean crashed;

  JavaStage(Call call, Redirects redirects, JavaCommand command, boolean builtIn, Path folder) {
    super(call, redirects);
    this.command = command;
    this.builtIn = builtIn;
    this.folder = folder;
  }

  @Override
  void start(Pump pump, Rest rest) throws IOException, LineAbort {
    rest.run();
  }

  @Override
  void run(Pump pump) throws IOException, LineAbort {
    try (InputStream stdin = openInput();
        OutputStream stdout = open(redirects.stdout());
        OutputStream stderr = redirects.merged() ? stdout : open(redirects.stderr())) {
      invoke(new Invocation(call.args(), folder, call.environment(), stdin, stdout, stderr), pump);
    }
    if (output != null) {
      output.writer().close();
    }
  }

  @Override
  int status() {
    return Negation.apply(call.negations(), status, crashed);
  }

  @Override
  @Nullable Result check() {
    return command instanceof FileCheckTool fileCheck ? fileCheck.failure() : null;
  }

  private void invoke(Invocation invocation, Pump pump) throws IOException, LineAbort {
    try {
      status = command.run(invocation);
    } catch (LineAbort e) {
      throw e;
    } catch (UsageException e) {
      throw LineAbort.refusal(e.getMessage());
    } catch (RefusedCallException e) {
      throw LineAbort.unresolved(String.valueOf(e.getMessage()));
    } catch (OutOfMemoryError e) {
      throw LineAbort.unresolved("'" + call.name() + "' ran out of memory; raise the JVM's -Xmx");
    } catch (Exception | AssertionError | LinkageError | StackOverflowError e) {
      if (e instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      pump.refuseIfStopped();
      if (builtIn) { // Not the test's doing, so `not` must not make a pass of it.
        throw LineAbort.unresolved(
            "'"
                + call.name()
                + "' could not finish: "
                + (e instanceof IOException io ? IoErrors.describe(io) : e));
      }
      StringWriter trace = new StringWriter();
      e.printStackTrace(new PrintWriter(trace));
      stderrLog.write(trace.toString().getBytes(UTF_8));
      status = CRASH_STATUS;
      crashed = true;
    }
  }

  private InputStream openInput() throws IOException {
    InputStream piped = input == null ? InputStream.nullInputStream() : input.reader();
    if (redirects.stdin() == Standard.IN) {
      return piped;
    }
    piped.close();
    return redirects.stdin() instanceof ToFile source
        ? new FileInputStream(source.file)
        : InputStream.nullInputStream();
  }

  private OutputStream open(Target target) throws IOException {
    return target instanceof ToFile file ? file.open() : stream(target);
  }
}
