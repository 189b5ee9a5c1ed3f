package dev.jlit.runner.process;

import dev.jlit.runner.result.Termination;
import java.util.function.IntFunction;
import org.apache.commons.exec.CommandLine;

/**
 * A {@link Launch} as Commons Exec's launchers take it. Unlike a plain command line, which trims
 * and quotes its arguments, it passes them as they are.
 */
public final class StartRequest extends CommandLine {
  private final Launch launch;
  private final ProcessScope scope;
  private IntFunction<Termination> witness = Programs::terminationOf;
  private boolean warm;

  StartRequest(Launch launch, ProcessScope scope) {
    super("verbatim");
    this.launch = launch;
    this.scope = scope;
  }

  public Launch launch() {
    return launch;
  }

  /** Lets the launcher say what the exit value of the process stands for. It is asked once. */
  public void witnessedBy(IntFunction<Termination> value) {
    witness = value;
  }

  /** Says that the process was forked from a tool that had been loaded before. */
  public void markWarm() {
    warm = true;
  }

  boolean isWarm() {
    return warm;
  }

  Termination termination(int exitValue) {
    return witness.apply(exitValue);
  }

  ProcessScope scope() {
    return scope;
  }

  @Override
  public String[] toStrings() {
    return launch.argvByPath().toArray(new String[0]);
  }
}
