package dev.jlit.runner.shell.internal;

import dev.jlit.runner.shell.common.NoVerdict;
import dev.jlit.runner.shell.internal.Redirects.Standard;
import dev.jlit.runner.shell.internal.Redirects.Target;
import dev.jlit.runner.shell.internal.Redirects.ToFile;
import java.util.Set;

/** The streams that a line or a subshell hands to its commands. */
final class InheritedStreams {
  /** Programs that read no input, as do the built-ins that are never part of a pipeline. */
  private static final Set<String> DEAF = Set.of("true", "false", "test", "[", "printf", "touch");

  private final Redirects streams;
  private boolean inputTaken;

  InheritedStreams(Redirects streams) {
    this.streams = streams;
  }

  /** The streams of a command at this place in its pipeline, before its own redirects. */
  Redirects forCommand(boolean first, boolean last) {
    return new Redirects(
        first ? streams.stdin() : Standard.IN,
        last ? streams.stdout() : Standard.OUT,
        streams.stderr());
  }

  /** Refuses a second reader, since nothing tells how much of the input the first has left. */
  void noteReader(String name, Target stdin) throws NoVerdict {
    if (stdin instanceof ToFile && stdin.equals(streams.stdin()) && !DEAF.contains(name)) {
      if (inputTaken) {
        throw NoVerdict.refusal(
            "Unsupported: only one command of a subshell can read its input, and '"
                + name
                + "' is the second; give the others </dev/null");
      }
      inputTaken = true;
    }
  }
}
