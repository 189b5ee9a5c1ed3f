package dev.jlit.runner.cli;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** Finds options that come from the environment, and change verdicts or selection. */
final class StrayOptions {
  /** Each variable, and the option for which it stands in. */
  private static final List<Map.Entry<String, String>> DEFAULTS =
      List.of(
          Map.entry("LIT_FILTER", "--filter"),
          Map.entry("LIT_FILTER_OUT", "--filter-out"),
          Map.entry("LIT_XFAIL", "--xfail"),
          Map.entry("LIT_XFAIL_NOT", "--xfail-not"),
          Map.entry("LIT_UNSUPPORTED", "--unsupported"),
          Map.entry("LIT_UNSUPPORTED_NOT", "--unsupported-not"),
          Map.entry("LIT_RUN_SHARD", "--run-shard"),
          Map.entry("LIT_NUM_SHARDS", "--num-shards"));

  /** These change what is printed or written, or how soon. A run that they cut short fails. */
  private static final Set<String> HARMLESS =
      Set.of(
          ("--quiet --succinct -v -vv --verbose --echo-all-commands --show-all --no-progress-bar"
                  + " --progress-bar --debug --diagnostic-level --relative-paths --time-tests"
                  + " --min-output-interval --print-result-after --test-output --terse-summary"
                  + " --no-terse-summary --show-excluded --show-skipped --show-unsupported"
                  + " --show-pass --show-flakypass --show-fixed --show-xfail --show-xpass"
                  + " --workers --commands-per-gpu --parallel-runs --cold-start --keep-going"
                  + " --skip-test-time-recording --max-failures --max-time --order --shuffle"
                  + " --incremental --output --html --markdown --github-annotations"
                  + " --xunit-xml-output --resultdb-output --time-trace-output --junit-reports"
                  + " --report-failures-only --use-unique-output-file-name")
              .split(" "));

  /** These are harmless in a shard, since the merge sees that all ran, and has its own status. */
  private static final Set<String> HARMLESS_UNTIL_MERGED =
      Set.of(
          "--num-shards", "--run-shard", "--shard-from-env", "--balance-shards", "--ignore-fail");

  private static final Set<String> BASELINES = Set.of("--baseline", "--write-baseline");

  private final RunCommand run;
  private final ParseResult whole;
  private final Host host;

  StrayOptions(RunCommand run, ParseResult whole, Host host) {
    this.run = run;
    this.whole = whole;
    this.host = host;
  }

  /** The first variable that gave such an option. */
  Optional<String> variable() {
    for (Map.Entry<String, String> entry : DEFAULTS) {
      boolean isUsed =
          !valueOf(entry.getKey()).isEmpty() && !whole.hasMatchedOption(entry.getValue());
      if (isUsed && !isLeftToTheMerge(entry.getValue())) {
        return Optional.of(entry.getKey());
      }
    }
    if (!run.selectionFlags.filterOrigin.isEmpty()) {
      return Optional.of(run.selectionFlags.filterOrigin);
    }
    return litOptsMatter() ? Optional.of("LIT_OPTS") : Optional.empty();
  }

  private boolean litOptsMatter() {
    if (valueOf("LIT_OPTS").isBlank()) {
      return false;
    }
    CommandLine parser = Main.parser(new RunCommand(host));
    ArgumentWords.parse(parser, LitOpts.split(valueOf("LIT_OPTS")));
    return !parser.getParseResult().matchedOptionsSet().stream().allMatch(this::isHarmless);
  }

  private boolean isHarmless(OptionSpec option) {
    String name = option.longestName();
    if (BASELINES.contains(name)) {
      // A build's target can be gated in this way, but the command's own gate must stay as it is.
      return BASELINES.stream().allMatch(each -> isOnlyInLitOpts(each, option));
    }
    return List.of(option.names()).stream().anyMatch(HARMLESS::contains) || isLeftToTheMerge(name);
  }

  private boolean isOnlyInLitOpts(String name, OptionSpec ofLitOpts) {
    OptionSpec all = whole.matchedOption(name);
    OptionSpec own = ofLitOpts.command().findOption(name);
    return all == null || all.originalStringValues().equals(own.originalStringValues());
  }

  private boolean isLeftToTheMerge(String option) {
    return HARMLESS_UNTIL_MERGED.contains(option) && !run.baselineFlags.isRequested();
  }

  private String valueOf(String variable) {
    return host.environment().getOrDefault(variable, "");
  }
}
