package dev.jlit.runner.shell.common;

import dev.jlit.runner.command.JavaCommand;
import dev.jlit.runner.os.process.Launch;
import dev.jlit.runner.os.process.Programs;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How to run a script.
 *
 * @param folder the absolute working folder of its first line
 * @param environment its whole environment
 * @param external whether bash runs it instead of the internal shell
 * @param scriptFile where a script for bash is written; shims for our tools go beside it
 * @param keepGoing whether to run the lines after one that failed
 * @param wrapper what precedes each program, or bash, such as valgrind's argv; may be empty
 * @param javaCommands commands of the internal shell that win over built-ins and programs
 * @param externalTools names of built-ins that are looked up on PATH instead
 * @param toolsByPath for each built-in that other programs must be given as a path, the Python
 *     regex that finds its name
 * @param crossCheck another FileCheck, which must agree with ours on each verdict
 * @param wholeOutput whether stdout is wanted as data, so that the middle of it is kept too
 */
public record ShellOptions(
    Path folder,
    Map<String, String> environment,
    boolean pipefail,
    boolean external,
    Path scriptFile,
    boolean keepGoing,
    List<String> wrapper,
    Map<String, JavaCommand> javaCommands,
    Set<String> externalTools,
    Map<String, String> toolsByPath,
    @Nullable Path crossCheck,
    boolean wholeOutput) {

  /** The launch under the wrapper, if there is one, which is found on the test's PATH. */
  public Launch wrap(Launch launch) throws NoVerdict {
    if (wrapper.isEmpty()) {
      return launch;
    }
    Optional<Path> file = Programs.find(wrapper.get(0), Programs.pathVariable(environment), folder);
    if (file.isEmpty()) {
      throw NoVerdict.missingTool(wrapper.get(0));
    }
    return launch.under(file.get(), wrapper.subList(1, wrapper.size()));
  }
}
