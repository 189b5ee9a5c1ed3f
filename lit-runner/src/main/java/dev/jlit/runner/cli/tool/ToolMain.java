package dev.jlit.runner.cli.tool;

import dev.jlit.filecheck.cli.RawArguments;
import dev.jlit.runner.command.Invocation;
import dev.jlit.runner.shell.shim.ShimmedTools;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** {@code ToolMain NAME ARG...} runs a tool for a shim that cannot reach the running jlit. */
public final class ToolMain {
  private ToolMain() {}

  public static void main(String[] args) throws IOException {
    Invocation call =
        new Invocation(
            RawArguments.ofThisProcess(List.of(args).subList(1, args.length)),
            Path.of("").toAbsolutePath(),
            RawArguments.environmentOfThisProcess(),
            new FileInputStream(FileDescriptor.in),
            new FileOutputStream(FileDescriptor.out),
            new FileOutputStream(FileDescriptor.err));
    System.exit(ShimmedTools.runAlone(args[0], call));
  }
}
