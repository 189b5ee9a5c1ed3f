package dev.jlit.runner.shell.common;

import dev.jlit.runner.os.process.Programs;
import dev.jlit.runner.result.Ending;
import dev.jlit.runner.util.IoErrors;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A command neither succeeded nor failed. That ends its RUN line at once, so that no {@code not},
 * {@code ||} or {@code ;} can make up for it.
 */
public final class NoVerdict extends Exception {
  private static final long serialVersionUID = 1L;

  private final boolean refusal;

  private NoVerdict(boolean refusal, String cause) {
    super(cause, null, false, false);
    this.refusal = refusal;
  }

  /** A command that the shell will not or cannot run. The cause goes on its stderr. */
  public static NoVerdict refusal(@Nullable String cause) {
    return new NoVerdict(true, String.valueOf(cause));
  }

  public static NoVerdict missingTool(String name) {
    return refusal(Programs.notFound(name));
  }

  /** A command that ran, but whose outcome is unknown; or a fault of the whole line. */
  public static NoVerdict unresolved(String cause) {
    return new NoVerdict(false, cause);
  }

  /** One of jlit's own commands threw. */
  public static NoVerdict unfinished(String name, Throwable fault) {
    if (fault instanceof OutOfMemoryError) {
      return unresolved("'" + name + "' ran out of memory; raise the JVM's -Xmx");
    }
    Object why = fault instanceof IOException io ? IoErrors.describe(io) : fault;
    return unresolved("'" + name + "' could not finish: " + why);
  }

  public boolean isRefusal() {
    return refusal;
  }

  /** lit fails a refused command. Where the test expects a failure, that word would mislead. */
  public Ending ending(boolean negated) {
    return refusal && !negated ? Ending.REFUSED : Ending.UNRESOLVED;
  }

  public int status() {
    return refusal ? Programs.NOT_STARTED : 1;
  }

  public String text() {
    return String.valueOf(getMessage());
  }
}
