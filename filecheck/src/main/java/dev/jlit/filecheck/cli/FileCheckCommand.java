package dev.jlit.filecheck.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.filecheck.FileCheck;
import dev.jlit.filecheck.InvalidChecksException;
import dev.jlit.filecheck.Result;
import dev.jlit.filecheck.explain.Terminal;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The whole FileCheck command, with nothing taken from the process that it runs in. */
public final class FileCheckCommand {
  /**
   * How the command ended.
   *
   * @param status 0 for a pass, 1 for a failure or a bad option, 2 for any other error
   * @param result null if the command did not get as far as the check file's text or the input's
   * @param gaveUp whether it stopped where LLVM's tool might have gone on: at a limit, an unknown
   *     option, a failing stream, UTF-16 input or a fault of its own. The status then says nothing
   *     about the input, and must not be negated into a pass
   */
  public record Outcome(int status, @Nullable Result result, boolean gaveUp) {
    Outcome(int status, @Nullable Result result) {
      this(
          status,
          result,
          result != null
              && result.problem() != null
              && (result.problem().reason() == Result.Reason.ABANDONED
                  || result.problem().reason() == Result.Reason.UTF16_INPUT));
    }
  }

  private final List<String> args;
  private final Path folder;
  private final InputStream stdin;
  private final OutputStream stdout;
  private final OutputStream stderr;

  FileCheckCommand(
      List<String> args, Path folder, InputStream stdin, OutputStream stdout, OutputStream stderr) {
    this.args = args;
    this.folder = folder;
    this.stdin = stdin;
    this.stdout = stdout;
    this.stderr = stderr;
  }

  /**
   * Runs the command, with colour only if an option asks for it. Safe to call from many threads at
   * once. Closes no stream, and ends with status 2 soon after the thread is interrupted.
   *
   * @param args without the program's name
   * @param folder what relative paths are resolved against
   * @param env where {@code FILECHECK_OPTS} is looked up
   */
  public static Outcome run(
      List<String> args,
      Path folder,
      Map<String, String> env,
      InputStream stdin,
      OutputStream stdout,
      OutputStream stderr) {
    return new FileCheckCommand(args, folder, stdin, stdout, stderr).run(env, false, true);
  }

  /**
   * As {@link #run}, for a caller that expects the input to fail and will not ask why. The result
   * has no explanations or mismatches, unless an option has them printed.
   */
  public static Outcome runUnexplained(
      List<String> args,
      Path folder,
      Map<String, String> env,
      InputStream stdin,
      OutputStream stdout,
      OutputStream stderr) {
    return new FileCheckCommand(args, folder, stdin, stdout, stderr).run(env, false, false);
  }

  Outcome run(Map<String, String> env, boolean color, boolean resultIsUsed) {
    try {
      CommandLine line = CommandLine.parse(CommandLine.allWords(args, folder, env), color);
      if (!resultIsUsed) {
        line.explainOnlyIfPrinted();
      }
      return execute(line);
    } catch (RefusedArgumentsException e) {
      Outcome refusal = complain(e.exitStatus(), String.valueOf(e.getMessage()));
      return e.isUnknownOption() ? new Outcome(refusal.status(), null, true) : refusal;
    } catch (IOException e) {
      return giveUp(String.valueOf(e.getMessage()));
    } catch (OutOfMemoryError e) {
      return giveUp("the Java heap is too small; raise its limit with -Xmx");
    } catch (RuntimeException | VirtualMachineError | LinkageError e) {
      // Left to the JVM, this would exit 1, which means that the input failed.
      return giveUp("a fault in jlit: " + e);
    }
  }

  private Outcome execute(CommandLine line) throws RefusedArgumentsException, IOException {
    if (line.action() != CommandLine.Action.CHECK) {
      inform(information(line.action()));
      return new Outcome(0, null);
    }
    try (InputStream large = openIfLarge(line.inputFile())) {
      Result result = check(compile(line), line.inputFile(), large);
      Result.Problem problem = result.problem();
      if (problem != null && problem.reason() == Result.Reason.EMPTY_INPUT) {
        say("FileCheck command line:  FileCheck " + String.join(" ", args));
      }
      if (line.explains()) {
        explain(result);
      }
      return new Outcome(result.passed() ? 0 : problem == null ? 1 : 2, result);
    } catch (InvalidChecksException e) {
      e.printTo(stderr);
      return new Outcome(e.exitStatus(), e.result());
    }
  }

  private void inform(byte[] text) throws IOException {
    try {
      stdout.write(text);
      stdout.flush();
    } catch (IOException e) {
      throw new IOException("cannot write to standard output: " + e.getMessage(), e);
    }
  }

  private void explain(Result result) throws IOException {
    List<String> rows = result.explanation(result.checkFile(), Terminal.WIDTH);
    if (!rows.isEmpty()) {
      say("\n" + String.join("\n", rows));
    }
  }

  private FileCheck compile(CommandLine line) throws RefusedArgumentsException, IOException {
    String name = line.checkFile();
    try (InputStream file = open(name)) {
      return FileCheck.compile(shown(name), orStdin(file), line.options());
    } catch (FileNotFoundException e) {
      throw LocalFiles.cannotOpen("check", folder, name, e);
    } catch (IOException e) {
      throw new IOException("cannot read '" + shown(name) + "': " + e.getMessage(), e);
    }
  }

  private Result check(FileCheck checks, String name, @Nullable InputStream opened)
      throws RefusedArgumentsException, IOException {
    try (InputStream file = opened != null ? opened : open(name)) {
      return checks.check(shown(name), orStdin(file), stderr);
    } catch (FileNotFoundException e) {
      throw LocalFiles.cannotOpen("input", folder, name, e);
    } catch (IOException e) {
      throw new IOException("cannot read '" + shown(name) + "': " + e.getMessage(), e);
    }
  }

  /** Null stands for standard input, which is the command's own and not always the process's. */
  private @Nullable InputStream open(String name) throws IOException {
    return isStdin(name) ? null : new FileInputStream(LocalFiles.resolve(folder, name));
  }

  private @Nullable InputStream openIfLarge(String name) throws IOException {
    return isStdin(name) ? null : LocalFiles.openIfLarge(folder, name);
  }

  private static boolean isStdin(String name) {
    return name.equals("-") || name.equals("/dev/stdin") || name.equals("/dev/fd/0");
  }

  private static String shown(String name) {
    return name.equals("-") ? "<stdin>" : name;
  }

  private InputStream orStdin(@Nullable InputStream file) {
    return file == null ? stdin : file;
  }

  private static byte[] information(CommandLine.Action action) throws IOException {
    if (action == CommandLine.Action.VERSION) {
      String version = FileCheck.class.getPackage().getImplementationVersion();
      String name = version == null ? "jlit FileCheck" : "jlit FileCheck " + version;
      return (name + ", compatible with LLVM version 22.1\n").getBytes(UTF_8);
    }
    String page = action == CommandLine.Action.HELP ? "help.txt" : "dump-help.txt";
    try (InputStream in = FileCheckCommand.class.getResourceAsStream(page)) {
      return Objects.requireNonNull(in, page).readAllBytes();
    }
  }

  Outcome giveUp(String cause) {
    return new Outcome(complain(2, "FileCheck error: " + cause).status(), null, true);
  }

  private Outcome complain(int status, String message) {
    try {
      say(message);
      return new Outcome(status, null);
    } catch (IOException e) {
      // With nowhere left to say it, the status alone must tell.
      return new Outcome(2, null, true);
    }
  }

  private void say(String message) throws IOException {
    stderr.write((message + "\n").getBytes(UTF_8));
    stderr.flush();
  }
}
