package dev.jlit.runner.cli;

import dev.jlit.runner.run.Target;
import dev.jlit.runner.support.JlitException;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads the {@code PATH} and {@code PATH:LINE} arguments. */
final class Targets {
  private Targets() {}

  static List<Target> parse(List<String> arguments) {
    if (arguments.isEmpty()) {
      throw new JlitException("name a test or a folder of tests; see jlit --help");
    }
    List<Target> targets = new ArrayList<>();
    for (String argument : arguments) {
      int colon = argument.lastIndexOf(':');
      boolean hasLine =
          colon > 0
              && argument.substring(colon + 1).matches("[1-9]\\d{0,8}")
              && !new File(argument).exists();
      targets.add(
          hasLine
              ? new Target(
                  Path.of(argument.substring(0, colon)),
                  Integer.parseInt(argument.substring(colon + 1)))
              : Target.of(Path.of(argument)));
    }
    return targets;
  }
}
