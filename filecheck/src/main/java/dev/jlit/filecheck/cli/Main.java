package dev.jlit.filecheck.cli;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * FileCheck as a process. A caller that must tell "no verdict" from LLVM's errors, which also exit
 * with 2, names another status for it in the system property {@code jlit.noVerdictStatus}.
 */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    Map<String, String> env = System.getenv();
    FileCheckCommand command =
        new FileCheckCommand(
            List.of(args),
            Path.of("").toAbsolutePath(),
            new FileInputStream(FileDescriptor.in),
            new FileOutputStream(FileDescriptor.out),
            new FileOutputStream(FileDescriptor.err));
    FileCheckCommand.Outcome outcome = command.run(env, stderrShowsColor(env), false);
    int status = outcome.status();
    System.exit(outcome.gaveUp() ? Integer.getInteger("jlit.noVerdictStatus", status) : status);
  }

  /** Java cannot tell whether standard error is a terminal, so the launcher says. */
  private static boolean stderrShowsColor(Map<String, String> env) {
    return Boolean.getBoolean("jlit.errorTerminal")
        && !env.getOrDefault("TERM", "dumb").equals("dumb")
        && env.getOrDefault("NO_COLOR", "").isEmpty();
  }
}
