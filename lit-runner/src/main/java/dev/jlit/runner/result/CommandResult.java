package dev.jlit.runner.result;

import dev.jlit.filecheck.Result;
import dev.jlit.runner.util.ShellQuoting;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One command of a RUN line. Of long output, the head and the tail are kept.
 *
 * @param argv the words as written, with any {@code not} and {@code env}, before globs are expanded
 * @param status the exit status, after any {@code not}
 * @param stdout the output that no file or later command took
 * @param check the diagnostics, if this was a FileCheck that failed
 * @param redirected if the command failed, the start of each file that its pipeline wrote to
 */
public record CommandResult(
    List<String> argv,
    String folder,
    int status,
    String stdout,
    String stderr,
    @Nullable Result check,
    List<RedirectedOutput> redirected) {

  /** What went to the file of a redirect, which is named as the RUN line names it. */
  public record RedirectedOutput(String file, String text, boolean truncated) {}

  public CommandResult {
    argv = List.copyOf(argv);
    redirected = List.copyOf(redirected);
  }

  /** A command that is no failed check and has no redirected output to show. */
  public CommandResult(List<String> argv, String folder, int status, String stdout, String stderr) {
    this(argv, folder, status, stdout, stderr, null, List.of());
  }

  /** The words, quoted so that they can be pasted into a shell. */
  public String commandLine() {
    StringBuilder line = new StringBuilder();
    for (String word : argv) {
      boolean negates = line.isEmpty() && word.equals("!");
      line.append(line.isEmpty() ? "" : " ").append(negates ? word : ShellQuoting.quote(word));
    }
    return line.toString();
  }
}
