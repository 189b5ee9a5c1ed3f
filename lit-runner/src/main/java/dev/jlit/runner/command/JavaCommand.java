package dev.jlit.runner.command;

/**
 * A command of a RUN line that runs inside the JVM, at any place in a pipeline.
 *
 * <p>Many tests call it at once. When its test is cancelled, its thread is interrupted. What it
 * prints to {@code System.out} and {@code System.err} is its output too. It must not call {@code
 * System.exit}, which stops and fails the whole run; see {@link JavaMain}.
 */
@FunctionalInterface
public interface JavaCommand {
  /**
   * Returns the exit status. An exception counts as a crash: it is printed on the command's stderr,
   * and a plain {@code not} does not turn it into a pass.
   */
  int run(Invocation call) throws Exception;
}
