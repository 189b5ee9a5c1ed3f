package dev.jlit.runner.cli;

import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.Exhaustion;
import dev.jlit.runner.workflow.Setting;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/** The entry point of {@code jlit}. */
public final class Main {
  static final int PASSED = 0;
  static final int FAILED = 1;
  static final int ERROR = 2;

  private Main() {}

  public static void main(String[] args) {
    // Otherwise picocli loads classes for kinds of option that jlit does not have.
    System.setProperty("picocli.converters.excludes", "java[.](sql|time)[.].*");
    System.setProperty("picocli.disable.closures", "true");
    Host host = Host.ofThisProcess();
    int status = run(List.of(args), host);
    if (status == ERROR) {
      // The cause has been told. What it broke, even in the JDK, may fail again in a shutdown hook.
      Thread.setDefaultUncaughtExceptionHandler((thread, followUp) -> {});
    }
    Signals.exit(status);
  }

  static int run(List<String> args, Host host) {
    int status = statusOf(args, host);
    if (host.out().checkError()) {
      host.error("cannot write to standard output: it is full or closed");
      return ERROR;
    }
    return status;
  }

  private static int statusOf(List<String> args, Host host) {
    try {
      return dispatch(args, host);
    } catch (ParameterException e) {
      host.error(usageError(e));
    } catch (NoClassDefFoundError e) {
      // The JVM does not say why it could not read the class.
      host.error(
          "cannot load a part of jlit ("
              + e.getMessage()
              + "); its jars are incomplete or have changed, or 'ulimit -n' is too low");
    } catch (Exception | Error e) {
      // Left to the JVM, an Error would exit 1, which means that a test failed.
      report(Objects.requireNonNullElse(Exhaustion.in(e), e), host);
    }
    return ERROR;
  }

  private static void report(Throwable error, Host host) {
    if (error instanceof JlitException || error instanceof InvalidPathException) {
      host.error(String.valueOf(error.getMessage()));
    } else if (error instanceof OutOfMemoryError) {
      host.error("out of memory; raise the limit with JLIT_JAVA_OPTS=-Xmx...");
    } else {
      host.error("jlit failed, which is a bug: " + error);
      error.printStackTrace(host.err());
    }
  }

  private static int dispatch(List<String> args, Host host) throws Exception {
    String first = args.isEmpty() ? "" : args.get(0);
    String word = first.startsWith("--") ? first.substring(2) : first;
    Subcommand subcommand = Subcommand.named(word);
    if (subcommand == null) {
      RunCommand run = new RunCommand(host, args);
      return run.parse() ? printHelp(wholeParser(host), host) : run.call();
    }
    if (first.equals(word) && Files.exists(Path.of(word))) {
      throw new JlitException(
          "'%1$s' is both a subcommand and a path; write ./%1$s to run its tests, or --%1$s"
              .formatted(word));
    }
    CommandLine parser = subcommand.addTo(parser(CommandSpec.create().name("jlit")), host);
    List<String> words = new ArrayList<>(args);
    words.set(0, word);
    ArgumentWords.parse(parser, words);
    return parser.isUsageHelpRequested()
        ? printHelp(parser, host)
        : parser.<Callable<Integer>>getCommand().call();
  }

  private static int printHelp(CommandLine parser, Host host) {
    parser.usage(host.out(), CommandLine.Help.Ansi.OFF);
    return PASSED;
  }

  /** The parser of {@code jlit} with every subcommand, which describes them all. */
  static CommandLine wholeParser(Host host) {
    CommandLine parser =
        parser(new RunCommand(host, List.of()).describe(List.of(Setting.values())));
    for (Subcommand subcommand : Subcommand.values()) {
      subcommand.addTo(parser, host);
    }
    return parser;
  }

  /** The settings that make picocli read options as lit's argparse does. */
  static CommandLine parser(Object command) {
    CommandLine parser = new CommandLine(command);

    parser
        .getCommandSpec()
        .addOption(
            OptionSpec.builder("-h", "--help")
                .usageHelp(true)
                .description("Print this help.")
                .build());
    return parser
        .setOverwrittenOptionsAllowed(true)
        .setAbbreviatedOptionsAllowed(true)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setInterpolateVariables(false);
  }

  private static String usageError(ParameterException error) {
    String name = error.getCommandLine().getCommandSpec().qualifiedName();
    if (error instanceof CommandLine.UnmatchedArgumentException unknown
        && unknown.isUnknownOption()) {
      return "unknown option " + unknown.getUnmatched().get(0) + "; see " + name + " --help";
    }
    return String.valueOf(error.getMessage());
  }
}
