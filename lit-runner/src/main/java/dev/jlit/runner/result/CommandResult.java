package dev.jlit.runner.result;

import dev.jlit.filecheck.Result;
import dev.jlit.runner.util.ShellQuoting;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One command of a RUN line.
 *
 * @param argv the words as written, with any {@code not} and {@code env}, before globs are expanded
 * @param call the words from the program's name on, with globs expanded
 * @param negations the outermost comes first
 * @param status the exit status, after the negations
 * @param filesRead what its redirect or, for a built-in, its arguments had it read; absolute
 * @param check the diagnostics, if this was a FileCheck that failed
 * @param warm whether it was forked from a tool that had been loaded before
 */
public record CommandResult(
    List<String> argv,
    List<String> call,
    List<Negation> negations,
    String folder,
    Termination termination,
    int status,
    Output output,
    List<String> filesRead,
    @Nullable Result check,
    boolean warm) {

  /**
   * What a command printed. Of long output, the head and the tail are kept.
   *
   * @param stdout the output that no file or later command took
   * @param piped what it sent to the next command; kept only if a command of its pipeline failed
   * @param redirected if the command failed, the start of each file that its pipeline wrote to
   * @param innerChecks the failed calls that it made itself to jlit's FileCheck
   */
  public record Output(
      String stdout,
      String stderr,
      String piped,
      List<RedirectedOutput> redirected,
      List<InnerCheck> innerChecks) {
    public Output {
      redirected = List.copyOf(redirected);
      innerChecks = List.copyOf(innerChecks);
    }

    public Output(String stdout, String stderr, String piped, List<RedirectedOutput> redirected) {
      this(stdout, stderr, piped, redirected, List.of());
    }

    public Output(String stdout, String stderr) {
      this(stdout, stderr, "", List.of());
    }
  }

  /**
   * What went to the file of a redirect, which is named as the RUN line names it.
   *
   * @param text as much as a log shows
   * @param longerText as much as is kept of a stream
   */
  public record RedirectedOutput(String file, String text, boolean truncated, String longerText) {
    public RedirectedOutput(String file, String text, boolean truncated) {
      this(file, text, truncated, text);
    }
  }

  /** What FileCheck found when a shell or a script called it in this folder. */
  public record InnerCheck(String folder, Result result) {}

  public CommandResult {
    argv = List.copyOf(argv);
    call = List.copyOf(call);
    negations = List.copyOf(negations);
    filesRead = List.copyOf(filesRead);
  }

  /** A command of which no more is known than its words, its end and its output. */
  public CommandResult(List<String> argv, String folder, Termination termination, Output output) {
    this(
        argv,
        argv,
        List.of(),
        folder,
        termination,
        termination.status(),
        output,
        List.of(),
        null,
        false);
  }

  public String stdout() {
    return output.stdout();
  }

  public String stderr() {
    return output.stderr();
  }

  public List<RedirectedOutput> redirected() {
    return output.redirected();
  }

  /** The program's name, without its folder. */
  public String program() {
    String word = call.isEmpty() ? "" : call.get(0);
    return word.substring(Math.max(word.lastIndexOf('/'), word.lastIndexOf('\\')) + 1);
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
