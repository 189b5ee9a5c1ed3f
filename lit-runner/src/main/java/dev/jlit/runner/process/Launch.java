package dev.jlit.runner.process;

import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * How to start a program.
 *
 * @param argv passed as it is; a bare name would be looked up on the JVM's PATH, not the child's
 * @param environment the whole environment
 * @param marked whether to add the scope's marker, without which orphans cannot be found
 * @param mergeStderr whether stderr shares stdout's descriptor, which keeps their order
 */
public record Launch(
    List<String> argv,
    Path folder,
    Map<String, String> environment,
    boolean marked,
    Redirect stdin,
    Redirect stdout,
    Redirect stderr,
    boolean mergeStderr) {

  /** A marked launch with a pipe for each stream. */
  public static Launch piped(List<String> argv, Path folder, Map<String, String> environment) {
    return new Launch(
        argv, folder, environment, true, Redirect.PIPE, Redirect.PIPE, Redirect.PIPE, false);
  }

  Launch withOutputs(Redirect newStdout, Redirect newStderr) {
    return new Launch(argv, folder, environment, marked, stdin, newStdout, newStderr, mergeStderr);
  }
}
