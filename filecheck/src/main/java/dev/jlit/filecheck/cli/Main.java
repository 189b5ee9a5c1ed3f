package dev.jlit.filecheck.cli;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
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
    FileCheckCommand.Outcome outcome;
    try {
      outcome =
          run(RawArguments.ofThisProcess(List.of(args)), RawArguments.environmentOfThisProcess());
    } catch (IOException e) {
      outcome = commandWith(List.of()).giveUp(String.valueOf(e.getMessage()));
    }
    int status = outcome.status();
    System.exit(outcome.gaveUp() ? Integer.getInteger("jlit.noVerdictStatus", status) : status);
  }

  private static FileCheckCommand.Outcome run(List<String> args, Map<String, String> env) {
    return commandWith(args).run(env, stderrShowsColor(env), false);
  }

  private static FileCheckCommand commandWith(List<String> args) {
    return new FileCheckCommand(
        args,
        Path.of("").toAbsolutePath(),
        new FileInputStream(FileDescriptor.in),
        new FileOutputStream(FileDescriptor.out),
        new FileOutputStream(FileDescriptor.err));
  }

  /** Java cannot tell whether standard error is a terminal, so the launcher says. */
  private static boolean stderrShowsColor(Map<String, String> env) {
    return Boolean.getBoolean("jlit.errorTerminal")
        && !env.getOrDefault("TERM", "dumb").equals("dumb")
        && env.getOrDefault("NO_COLOR", "").isEmpty();
  }
}
