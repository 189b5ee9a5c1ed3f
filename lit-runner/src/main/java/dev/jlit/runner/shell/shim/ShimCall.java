package dev.jlit.runner.shell.shim;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.jlit.filecheck.cli.RawArguments;
import dev.jlit.runner.command.Invocation;
import dev.jlit.runner.os.process.Capture;
import dev.jlit.runner.shell.common.BackgroundTask;
import dev.jlit.runner.shell.common.FileCheckTool;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Does the work of one shim in this JVM, over its {@link ShimPipes}.
 *
 * <p>The request is a count and that many fields, each ended by a NUL: the working folder,
 * FILECHECK_OPTS and the arguments. The shim's input follows if the line {@code input} asks for it.
 * The last line is {@code alone}, {@code verdict STATUS} or {@code undecided}; with {@code
 * -and-errors} added to its first word, the tool's stderr comes after it.
 */
public final class ShimCall implements Runnable {
  /** What a served call left. */
  public record Served(
      ShimmedTools.Answer answer, Path folder, String stderr, @Nullable Capture input) {}

  private final String tool;
  private final long pid;
  private final ShimPipes pipes;
  private final Map<String, String> environment;
  private final FileCheckTool.@Nullable CrossCheck crossCheck;
  private @Nullable BackgroundTask task;
  private @Nullable Capture copy;
  private volatile @Nullable Served served;

  ShimCall(
      String tool,
      long pid,
      ShimPipes pipes,
      Map<String, String> environment,
      FileCheckTool.@Nullable CrossCheck crossCheck) {
    this.tool = tool;
    this.pid = pid;
    this.pipes = pipes;
    this.environment = environment;
    this.crossCheck = crossCheck;
  }

  /** The tool's input also goes to {@code inputCopy}, if there is one. */
  void start(@Nullable Capture inputCopy) {
    copy = inputCopy;
    task = BackgroundTask.start(this);
  }

  /** Set before the shim has its answer. */
  @Nullable Served served() {
    return served;
  }

  /** Ends the work for a shim that has died. No interrupt ends a wait to open a named pipe. */
  void abandon() {
    if (task != null) {
      task.interrupt();
    }
    pipes.wakeAndDelete();
  }

  @Override
  public void run() {
    try (OutputStream reply = Files.newOutputStream(pipes.replies.toPath(), WRITE)) {
      ByteArrayOutputStream errors = new ByteArrayOutputStream();
      String step;
      // Closed before the reply, so that a shim which is still sending input stops and reads it.
      try (InputStream request = new BufferedInputStream(new FileInputStream(pipes.requests))) {
        pipes.bothSidesHaveOpened();
        step = serve(request, reply, errors);
      }
      reply.write((step + "\n").getBytes(UTF_8));
      errors.writeTo(reply);
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      pipes.wakeAndDelete(); // A shim without an answer says so, and a dead one is undecided.
    }
  }

  private String serve(InputStream request, OutputStream reply, ByteArrayOutputStream errors)
      throws IOException {
    int count = Integer.parseInt(new String(field(request), UTF_8));
    Path folder = Path.of(new String(field(request), UTF_8));
    List<String> fields = new ArrayList<>();
    while (fields.size() < count - 1) {
      fields.add(RawArguments.decode(field(request)));
    }
    Map<String, String> variables = new HashMap<>(environment);
    variables.put("FILECHECK_OPTS", fields.get(0));
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    List<String> args = fields.subList(1, fields.size());
    ShimmedTools.Answer answer;
    OutputStream seen = copy == null ? OutputStream.nullOutputStream() : copy;
    try (InputStream input = new ShimInput(pid, pipes, request, reply, seen)) {
      answer =
          ShimmedTools.run(
              tool, new Invocation(args, folder, variables, input, output, errors), crossCheck);
    }
    if (output.size() > 0) {
      return "alone"; // Only --help and --version write there.
    }
    served = new Served(answer, folder, errors.toString(UTF_8), copy);
    return (answer.noVerdict() == null ? "verdict" : "undecided")
        + (errors.size() == 0 ? " " : "-and-errors ")
        + answer.status();
  }

  private static byte[] field(InputStream request) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (int b = request.read(); b != 0; b = request.read()) {
      if (b < 0) {
        throw new EOFException();
      }
      bytes.write(b);
    }
    return bytes.toByteArray();
  }
}
