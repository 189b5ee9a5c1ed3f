package dev.jlit.runner.cli;

import dev.jlit.runner.gate.Durations;
import dev.jlit.runner.gate.Schedulers;
import dev.jlit.runner.run.Selection;
import dev.jlit.runner.support.JlitException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that choose and order tests. Those left out fall back on the LIT_ variables. */
final class SelectionFlags {
  @Option(names = "--filter", paramLabel = "REGEX", description = "Run tests whose name matches.")
  @Nullable String filter;

  @Option(names = "--filter-out", paramLabel = "REGEX", description = "Skip tests that match.")
  @Nullable String filterOut;

  @Option(names = "--filter-failed", description = "Run the tests that failed last time.")
  boolean onlyFailed;

  @Option(names = "--allow-empty-runs", description = "Exit 0 even if no test is executed.")
  boolean allowEmpty;

  @Option(
      names = "--max-tests",
      paramLabel = "N",
      converter = Counts.Positive.class,
      description = "Run at most N tests.")
  int maxTests = Integer.MAX_VALUE;

  @Option(
      names = "--order",
      paramLabel = "ORDER",
      description = "lexical, random, or smart: failed first, then slowest (the default).")
  Selection.Order order = Selection.Order.SMART;

  @Option(names = "--xfail", paramLabel = "A;B", description = "Expect these tests to fail.")
  @Nullable String expectedToFail;

  @Option(names = "--xfail-not", paramLabel = "A;B", description = "Expect these tests to pass.")
  @Nullable String expectedToPass;

  @Option(names = "--exclude-xfail", description = "Do not run tests that are expected to fail.")
  boolean excludeExpectedFailures;

  @Option(names = "--unsupported", paramLabel = "A;B", description = "Do not run these tests.")
  @Nullable String unsupported;

  @Option(
      names = "--unsupported-not",
      paramLabel = "A;B",
      description = "Run these tests despite their UNSUPPORTED lines.")
  @Nullable String notUnsupported;

  @Option(
      names = "--num-shards",
      paramLabel = "M",
      converter = Counts.Positive.class,
      description = "Split the tests into M shards.")
  int shards;

  @Option(
      names = "--run-shard",
      paramLabel = "N",
      converter = Counts.Positive.class,
      description = "Run shard N, counted from 1.")
  int shard;

  @Option(
      names = "--shard-from-env",
      description = "Run the shard that Slurm, Kubernetes, GitLab or Bazel names.")
  boolean shardFromEnvironment;

  @Option(
      names = "--balance-shards",
      paramLabel = "FILE",
      description = "Even out the shards by the times in this earlier -o file.")
  @Nullable Path durations;

  /** The variable of a scheduler that gave {@link #filter}, or "". */
  String filterOrigin = "";

  @Option(names = "--shuffle", description = "The same as --order=random.")
  void shuffle(boolean given) {
    order = given ? Selection.Order.RANDOM : order;
  }

  @Option(
      names = {"-i", "--incremental"},
      description = "The same as --order=smart.")
  void incremental(boolean given) {
    order = given ? Selection.Order.SMART : order;
  }

  void applyTo(Selection selection, Host host) {
    String wanted = orVariable(filter, "LIT_FILTER", host);
    if (!wanted.isEmpty()) {
      selection.filter(wanted);
    }
    String unwanted = orVariable(filterOut, "LIT_FILTER_OUT", host);
    if (!unwanted.isEmpty()) {
      selection.filterOut(unwanted);
    }
    chooseShard(selection, host);
    selection
        .onlyFailed(onlyFailed)
        .allowEmptyRuns(allowEmpty)
        .maxTests(maxTests)
        .order(order)
        .expectToFail(names(orVariable(expectedToFail, "LIT_XFAIL", host)))
        .expectToPass(names(orVariable(expectedToPass, "LIT_XFAIL_NOT", host)))
        .declareUnsupported(names(orVariable(unsupported, "LIT_UNSUPPORTED", host)))
        .waiveUnsupported(names(orVariable(notUnsupported, "LIT_UNSUPPORTED_NOT", host)))
        .excludeExpectedFailures(excludeExpectedFailures);
  }

  private void chooseShard(Selection selection, Host host) {
    int count = shards > 0 ? shards : positiveVariable(host, "LIT_NUM_SHARDS");
    int number = shard > 0 ? shard : positiveVariable(host, "LIT_RUN_SHARD");
    if (shardFromEnvironment) {
      if (number > 0) {
        throw new JlitException(
            "--shard-from-env cannot be used with --run-shard or LIT_RUN_SHARD");
      }
      Schedulers.Place place = Schedulers.find(host.environment(), count);
      number = place.number();
      count = place.count();
      if (count > 1) {
        host.say(
            "jlit: note: "
                + place.scheduler()
                + " makes this shard "
                + number
                + " of "
                + count
                + "; only jlit merge shows that all the shards have run");
      }
    }
    if ((count == 0) != (number == 0)) {
      throw new JlitException("--num-shards and --run-shard must be used together");
    }
    if (count > 0) {
      selection.shard(number, count);
    }
    if (durations != null) {
      if (count == 0) {
        throw new JlitException("--balance-shards needs --num-shards or --shard-from-env");
      }
      selection.balance(Durations.read(durations));
    }
  }

  private static List<String> names(String list) {
    return list.isEmpty() ? List.of() : List.of(list.split(";", -1));
  }

  private static String orVariable(@Nullable String given, String variable, Host host) {
    return given != null ? given : host.environment().getOrDefault(variable, "");
  }

  /** The variable's value, or 0 if it is not set. */
  static int positiveVariable(Host host, String variable) {
    String value = host.environment().get(variable);
    try {
      return value == null ? 0 : new Counts.Positive().convert(value);
    } catch (TypeConversionException e) {
      throw new JlitException(variable + ": " + e.getMessage(), e);
    }
  }
}
