package dev.jlit.runner.cli;

import dev.jlit.runner.workflow.Setting;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/**
 * jlit's subcommands. Reading a command's annotations takes picocli long, so a parser is given only
 * those that it needs: the one that was named, or all for the help and for completion.
 */
enum Subcommand {
  DIFF,
  GENERATE,
  INIT,
  JOBS,
  KERNELS,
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
    SettingOptions flags = new SettingOptions();
    CommandSpec spec = CommandSpec.forAnnotatedObject(create(host, flags));
    switch (this) {
      case MERGE -> {
        flags.addTo(spec, EnumSet.range(Setting.JSON, Setting.UNIQUE_REPORT_NAMES), true);
        flags.addTo(spec, List.of(Setting.BASELINE, Setting.WRITE_BASELINE), true);
      }
      case DIFF, GENERATE -> {
        flags.addTo(spec, List.of(Setting.MATRIX), true);
        flags.addTo(spec, SettingOptions.OF_CONFIGS, false);
      }
      case INIT, LINT, LSP, SHOW -> flags.addTo(spec, SettingOptions.OF_CONFIGS, false);
      case JOBS, KERNELS, MIGRATE -> {}
    }
    CommandLine parser = Main.parser(spec);
    parent.addSubcommand(word(), parser);
    return parser;
  }

  private Callable<Integer> create(Host host, SettingOptions flags) {
    return switch (this) {
      case DIFF -> new DiffCommand(host, flags);
      case GENERATE -> new GenerateCommand(host, flags);
      case INIT -> new InitCommand(host, flags);
      case JOBS -> new JobsCommand(host);
      case KERNELS -> new KernelsCommand(host);
      case LINT -> new LintCommand(host, flags);
      case LSP -> new LspCommand(host, flags);
      case MERGE -> new MergeCommand(host, flags);
      case MIGRATE -> new MigrateCommand(host);
      case SHOW -> new ShowCommand(host, flags);
    };
  }
}
