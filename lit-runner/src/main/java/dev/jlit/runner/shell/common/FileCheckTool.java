package dev.jlit.runner.shell.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.filecheck.Result;
import dev.jlit.filecheck.cli.FileCheckCommand;
import dev.jlit.runner.command.Invocation;
import dev.jlit.runner.command.JavaCommand;
import dev.jlit.runner.os.process.Capture;
import dev.jlit.runner.os.process.Launch;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.os.process.Pump;
import dev.jlit.runner.result.Negation;
import dev.jlit.runner.shell.builtin.ReadsFiles;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One call of our FileCheck, and of the one that it is cross-checked with. */
public final class FileCheckTool implements JavaCommand, ReadsFiles {
  public static final String NAME = "FileCheck";

  /** Another FileCheck, which must agree on each verdict, and the scope to run it in. */
  public record CrossCheck(Path other, ProcessScope scope) {
    public static @Nullable CrossCheck of(ShellOptions options, ProcessScope scope) {
      Path other = options.crossCheck();
      return other == null ? null : new CrossCheck(other, scope);
    }
  }

  private final @Nullable CrossCheck crossCheck;
  private final boolean skipsCauses;
  private @Nullable Result failure;
  private List<String> filesRead = List.of();

  /** Under one {@code not}, a failure is what the test wants, and nobody asks for its causes. */
  public FileCheckTool(
      @Nullable CrossCheck crossCheck, List<Negation> negations, boolean wantsCauses) {
    this.crossCheck = crossCheck;
    boolean failureIsWanted = negations.size() == 1 && negations.get(0) != Negation.NOT_CRASH;
    skipsCauses = failureIsWanted || !wantsCauses;
  }

  public @Nullable Result failure() {
    return failure;
  }

  @Override
  public List<String> filesRead() {
    return filesRead;
  }

  @Override
  public int run(Invocation call) throws IOException, NoVerdict {
    return crossCheck == null ? check(call, call.stdin()) : checkTwice(call, crossCheck);
  }

  private int check(Invocation call, InputStream stdin) throws IOException {
    FileCheckCommand.Outcome outcome =
        skipsCauses
            ? FileCheckCommand.runUnexplained(
                call.args(), call.folder(), call.environment(), stdin, call.stdout(), call.stderr())
            : FileCheckCommand.run(
                call.args(),
                call.folder(),
                call.environment(),
                stdin,
                call.stdout(),
                call.stderr());
    Result result = outcome.result();
    filesRead = result == null ? List.of() : List.of(result.checkFile(), result.inputFile());
    failure = outcome.status() == 0 ? null : outcome.result();
    if (outcome.gaveUp()) {
      Result.Problem problem = failure == null ? null : failure.problem();
      throw new IOException(problem == null ? "see its output" : problem.message());
    }
    return outcome.status();
  }

  private int checkTwice(Invocation call, CrossCheck with) throws IOException, NoVerdict {
    File input = with.scope().temporaryFolder().newFile().toFile();
    try {
      try (OutputStream copy = new FileOutputStream(input)) {
        call.stdin().transferTo(copy);
      }
      int ours;
      try (InputStream stdin = new FileInputStream(input)) {
        ours = check(call, stdin);
      }
      Capture said = new Capture();
      int theirs = runOther(call, with, input, said);
      if ((ours == 0) != (theirs == 0)) {
        call.stderr().write(said.text().getBytes(UTF_8));
        throw NoVerdict.unresolved(
            "cross-check: jlit's FileCheck "
                + verdict(ours)
                + ", but "
                + with.other()
                + " "
                + verdict(theirs));
      }
      return ours;
    } finally {
      input.delete();
    }
  }

  private static int runOther(Invocation call, CrossCheck with, File input, Capture said)
      throws IOException {
    List<String> argv = new ArrayList<>(List.of(with.other().toAbsolutePath().toString()));
    argv.addAll(call.args());
    Launch.Streams streams =
        new Launch.Streams(Redirect.from(input), Redirect.PIPE, Redirect.PIPE, true);
    Launch launch = Launch.of(argv, call.folder(), call.environment(), streams);
    try (Pump pump = new Pump(with.scope())) {
      return pump.runAlone(launch, said, said);
    }
  }

  private static String verdict(int status) {
    return status == 0 ? "passed" : "failed with status " + status;
  }
}
