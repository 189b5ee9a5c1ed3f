package dev.jlit.runner.cli;

import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/**
 * jlit's subcommands. Reading a command's annotations takes picocli long, so a parser is given only
 * those that it needs: the one that was named, or all for the help and for completion.
 */
enum Subcommand {
  DIFF,
  GENERATE,
  INIT,
  JOBS,
  LINT,
  LSP,
  MERGE,
  MIGRATE,
  SHOW;

  static @Nullable Subcommand named(String word) {
    for (Subcommand subcommand : values()) {
      if (subcommand.word().equals(word)) {
        return subcommand;
      }
    }
    return null;
  }

  String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Adds it below {@code jlit}, and returns its own parser. */
  CommandLine addTo(CommandLine parent, Host host) {
    CommandLine parser = Main.parser(create(host));
    parent.addSubcommand(word(), parser);
    return parser;
  }

  private Callable<Integer> create(Host host) {
    return switch (this) {
      case DIFF -> new DiffCommand(host);
      case GENERATE -> new GenerateCommand(host);
      case INIT -> new InitCommand(host);
      case JOBS -> new JobsCommand(host);
      case LINT -> new LintCommand(host);
      case LSP -> new LspCommand(host);
      case MERGE -> new MergeCommand(host);
      case MIGRATE -> new MigrateCommand(host);
      case SHOW -> new ShowCommand(host);
    };
  }
}
