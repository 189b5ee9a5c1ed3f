package dev.jlit.runner.shell.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.command.Invocation;
import dev.jlit.runner.util.Interrupts;
import dev.jlit.runner.util.IoErrors;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** File access and error messages that the built-ins share. */
final class Io {
  static final int BUFFER_BYTES = 16 * 1024;

  private static final Set<String> MACHINE_FAULTS =
      Set.of(
          "No space left on device",
          "Disk quota exceeded",
          "Input/output error",
          "I/O error",
          "Cannot allocate memory",
          "Stale file handle",
          "Transport endpoint is not connected");

  private Io() {}

  /** An operand as a path. An empty one names nothing, rather than the working folder. */
  static Path path(Invocation call, String name) throws IOException {
    if (name.isEmpty()) {
      throw new NoSuchFileException(name);
    }
    try {
      return call.folder().resolve(name);
    } catch (InvalidPathException e) {
      throw new FileSystemException(name, null, e.getReason());
    }
  }

  /** Whether the name means the command's input. Opening it would give the JVM's instead. */
  static boolean isStdinDevice(String name) {
    return name.equals("/dev/stdin") || name.equals("/dev/fd/0");
  }

  /** The whole of a file, or of the command's input for {@code -}. */
  static byte[] readAll(Invocation call, String name) throws IOException {
    if (name.equals("-") || isStdinDevice(name)) {
      return call.stdin().readAllBytes();
    }
    refuseFolder(path(call, name));
    return name.equals("/dev/null") ? new byte[0] : Files.readAllBytes(path(call, name));
  }

  /**
   * A {@link FileSystemException} is about an operand, and so is the command's own failure. Any
   * other I/O error, such as a full disk, leaves it without a verdict.
   */
  static void refuseFolder(Path file) throws FileSystemException {
    if (file.toFile().isDirectory()) {
      throw new FileSystemException(file.toString(), null, "Is a directory");
    }
  }

  /** Reads, unless the test was cancelled: a device may never end. */
  static int read(InputStream input, byte[] buffer) throws IOException {
    Interrupts.stopIfInterrupted();
    return input.read(buffer);
  }

  /** Prints a line on stderr and returns the status. */
  static int fail(Invocation call, int status, @Nullable String message) throws IOException {
    call.stderr().write((message + "\n").getBytes(UTF_8));
    return status;
  }

  /** Why an operand could not be used. An error that is the machine's is thrown on. */
  static String operandFault(IOException e) throws IOException {
    String reason = IoErrors.describe(e);
    if (!(e instanceof FileSystemException) || MACHINE_FAULTS.contains(reason)) {
      throw e;
    }
    return reason;
  }

  /** The failure as lit words it, which tests check: {@code [Errno 2] No such file...: 'name'}. */
  static String describe(IOException e, String name) throws IOException {
    String reason = operandFault(e);
    String number =
        switch (reason) {
          case "No such file or directory" -> "[Errno 2] ";
          case "Permission denied" -> "[Errno 13] ";
          case "File exists" -> "[Errno 17] ";
          case "Not a directory" -> "[Errno 20] ";
          case "Is a directory" -> "[Errno 21] ";
          default -> "";
        };
    return number + reason + ": '" + name + "'";
  }

  /** Reports that a command could not use the operand, and returns status 1. */
  static int failOn(Invocation call, String command, String operand, IOException e)
      throws IOException {
    String file = e instanceof FileSystemException f && f.getFile() != null ? f.getFile() : operand;
    return fail(call, 1, "Error: '" + command + "' command failed, " + describe(e, file));
  }
}
