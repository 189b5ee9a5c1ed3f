package dev.jlit.runner.cli;

import dev.jlit.runner.run.RunOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that configs see. Every command that evaluates configs has them. */
final class ConfigFlags {
  @Option(
      names = {"-D", "--param"},
      paramLabel = "NAME=VALUE",
      description = "Set a param for the configs, such as -Dclang=clang-19.")
  List<String> params = new ArrayList<>();

  @Option(names = "--path", paramLabel = "FOLDER", description = "Put FOLDER first on tests' PATH.")
  List<String> extraPath = new ArrayList<>();

  @Option(
      names = "--pass-env",
      paramLabel = "NAME",
      description = "Let the variable NAME reach the tests.")
  List<String> passedVariables = new ArrayList<>();

  @Option(
      names = "--config-prefix",
      paramLabel = "NAME",
      description = "Look for configs called NAME.cfg and so on, not lit.cfg.")
  String configPrefix = "lit";

  @Option(names = "--debug", description = "Say which configs are loaded.")
  boolean debug;

  RunOptions newOptions(Host host) {
    RunOptions options = new RunOptions(Path.of(""), host.environment());
    for (String param : params) {
      int equals = param.indexOf('=');
      options.param(
          equals < 0 ? param : param.substring(0, equals),
          equals < 0 ? "" : param.substring(equals + 1));
    }
    return options
        .extraPath(extraPath)
        .passedVariables(passedVariables)
        .configPrefix(configPrefix)
        .debug(debug);
  }
}
