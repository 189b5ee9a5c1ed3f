package dev.jlit.runner.edit;

import dev.jlit.filecheck.cli.FileCheckCommand;
import dev.jlit.runner.builtin.Builtins;
import dev.jlit.runner.command.Invocation;
import dev.jlit.runner.command.JavaCommand;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One run of a test in which FileCheck, diff and split-file read drafts in place of the user's
 * files. It remembers the last comparison that failed, with its input, so that it can be replayed.
 */
final class Rehearsal {
  static final String FILE_CHECK = "FileCheck";
  static final String DIFF = "diff";
  private static final String SPLIT_FILE = "split-file";
  private static final int MAX_INPUT_BYTES = 64 << 20;

  /** A call of FileCheck or diff. Its input is null if it was too large to keep. */
  @SuppressWarnings("ArrayRecordComponent")
  record Call(String program, Invocation invocation, byte @Nullable [] input) {}

  private final Drafts drafts;
  private final SplitFiles splitFiles = new SplitFiles();
  private @Nullable Call lastFailure;

  Rehearsal(Drafts drafts) {
    this.drafts = drafts;
  }

  Map<String, JavaCommand> commands() {
    return Map.of(
        FILE_CHECK, call -> compare(FILE_CHECK, call),
        DIFF, call -> compare(DIFF, call),
        SPLIT_FILE, this::split);
  }

  SplitFiles splitFiles() {
    return splitFiles;
  }

  @Nullable Call lastFailure() {
    return lastFailure;
  }

  /** Runs a FileCheck call again, on the drafts as they are now. */
  FileCheckCommand.Outcome replay(Invocation call, byte[] input) throws IOException {
    OutputStream nowhere = OutputStream.nullOutputStream();
    return FileCheckCommand.run(
        standIns(call),
        call.folder(),
        call.environment(),
        new ByteArrayInputStream(input),
        nowhere,
        nowhere);
  }

  private int compare(String program, Invocation call) throws IOException {
    byte[] head = call.stdin().readNBytes(MAX_INPUT_BYTES);
    InputStream stdin = new SequenceInputStream(new ByteArrayInputStream(head), call.stdin());
    int status = invoke(program, onDrafts(call, stdin));
    if (status != 0) {
      lastFailure = new Call(program, call, head.length < MAX_INPUT_BYTES ? head : null);
    }
    return status;
  }

  private int split(Invocation call) throws IOException {
    List<String> operands = call.args().stream().filter(arg -> !arg.startsWith("-")).toList();
    int status = invoke(SPLIT_FILE, onDrafts(call, call.stdin()));
    if (status == 0 && operands.size() == 2) {
      splitFiles.add(
          call.folder().resolve(operands.get(0)), call.folder().resolve(operands.get(1)));
    }
    return status;
  }

  private Invocation onDrafts(Invocation call, InputStream stdin) throws IOException {
    return new Invocation(
        standIns(call), call.folder(), call.environment(), stdin, call.stdout(), call.stderr());
  }

  private List<String> standIns(Invocation call) throws IOException {
    List<String> args = new ArrayList<>();
    for (String arg : call.args()) {
      File file =
          new File(arg).isAbsolute() ? new File(arg) : new File(call.folder().toFile(), arg);
      Path standIn = file.isFile() ? drafts.standIn(file.toPath()) : null;
      args.add(standIn == null || standIn.equals(file.toPath()) ? arg : standIn.toString());
    }
    return args;
  }

  /** Runs one of our own commands. */
  static int invoke(String program, Invocation call) throws IOException {
    if (program.equals(FILE_CHECK)) {
      return FileCheckCommand.run(
              call.args(),
              call.folder(),
              call.environment(),
              call.stdin(),
              call.stdout(),
              call.stderr())
          .status();
    }
    try {
      return Objects.requireNonNull(Builtins.tool(program)).run(call);
    } catch (Exception e) {
      throw new IOException(program + ": " + e.getMessage(), e);
    }
  }
}
