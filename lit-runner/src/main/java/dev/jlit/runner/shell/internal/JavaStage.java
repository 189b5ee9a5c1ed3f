package dev.jlit.runner.shell.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.filecheck.Result;
import dev.jlit.runner.command.Invocation;
import dev.jlit.runner.command.JavaCommand;
import dev.jlit.runner.command.RefusedCallException;
import dev.jlit.runner.os.process.Pump;
import dev.jlit.runner.result.Termination;
import dev.jlit.runner.shell.builtin.Count;
import dev.jlit.runner.shell.builtin.ReadsFiles;
import dev.jlit.runner.shell.builtin.RefusedUsageException;
import dev.jlit.runner.shell.common.FileCheckTool;
import dev.jlit.runner.shell.common.NoVerdict;
import dev.jlit.runner.shell.internal.Redirects.Standard;
import dev.jlit.runner.shell.internal.Redirects.Target;
import dev.jlit.runner.shell.internal.Redirects.ToFile;
import dev.jlit.runner.util.Exhaustion;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A command that runs inside the JVM, on the pump's thread. */
final class JavaStage extends Stage {

  private final JavaCommand command;
  private final boolean builtIn;
  private final Path folder;
  private @Nullable Termination end;

  JavaStage(Call call, Redirects redirects, JavaCommand command, boolean builtIn, Path folder) {
    super(call, redirects);
    this.command = command;
    this.builtIn = builtIn;
    this.folder = folder;
  }

  /** Whether it is one of ours that only judges its input, and passes nothing of it on. */
  boolean isCheck() {
    return command instanceof FileCheckTool || command instanceof Count;
  }

  @Override
  void run(Pump pump) throws IOException, NoVerdict {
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
  Termination termination() {
    return Objects.requireNonNull(end);
  }

  @Override
  List<String> filesRead() {
    List<String> files = new ArrayList<>(super.filesRead());
    if (command instanceof ReadsFiles reader) {
      for (String name : reader.filesRead()) {
        File file = new File(name).isAbsolute() ? new File(name) : new File(folder.toFile(), name);
        if (file.isFile()) {
          files.add(file.getPath());
        }
      }
    }
    return files;
  }

  @Override
  @Nullable Result check() {
    return command instanceof FileCheckTool fileCheck ? fileCheck.failure() : null;
  }

  private void invoke(Invocation invocation, Pump pump) throws IOException, NoVerdict {
    try {
      end =
          new Termination.Exited(
              builtIn
                  ? command.run(invocation)
                  : new UsersCommand(call.name(), command, pump).run(invocation));
    } catch (NoVerdict e) {
      throw e;
    } catch (RefusedUsageException e) {
      throw NoVerdict.refusal(e.getMessage());
    } catch (RefusedCallException e) {
      throw NoVerdict.unresolved(String.valueOf(e.getMessage()));
    } catch (OutOfMemoryError e) {
      Exhaustion.check(e);
      throw NoVerdict.unfinished(call.name(), e);
    } catch (Throwable e) {
      if (e instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      pump.refuseIfStopped();
      Exhaustion.check(e);
      if (builtIn) { // Not the test's doing, so `not` must not make a pass of it.
        Exhaustion.check(new IOException(errorText())); // FileCheck prints why it gave up.
        throw NoVerdict.unfinished(call.name(), e);
      }
      StringWriter trace = new StringWriter();
      e.printStackTrace(new PrintWriter(trace));
      stderrLog.write(trace.toString().getBytes(UTF_8));
      end = new Termination.Threw(e);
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
