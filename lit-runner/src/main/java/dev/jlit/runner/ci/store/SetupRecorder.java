package dev.jlit.runner.ci.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.RunSetup;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.run.Target;
import dev.jlit.runner.suite.config.Config;
import dev.jlit.runner.suite.config.Suite;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.util.FileTrees;
import dev.jlit.runner.util.RepositoryRoot;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.zip.CRC32C;

/** Describes a run for its reports. Create it before the tests run, as they may be edited. */
public final class SetupRecorder {
  public static final String NO_EXECUTE = "--no-execute";

  private final Session run;
  private final Sources sources;
  private final List<RunSetup.SuiteSetup> suites;
  private final List<String> warnings;
  private final RunSetup.Filters filters;

  /** {@code strayVariable} is that of {@link RunSetup.Filters}. */
  public SetupRecorder(Session run, Optional<String> strayVariable) {
    this.run = run;

    filters = new RunSetup.Filters(run.options().selection().filters(), strayVariable.orElse(""));
    sources = new Sources(run.matching());
    Toolchains toolchains = new Toolchains(run, sources);
    suites = toolchains.describe(run.newCancellableScope());
    warnings = toolchains.idleParams();
  }

  /** The option that keeps the run from giving each selected test its full verdict. */
  public Optional<String> partial() {
    if (run.options().noExecute()) {
      return Optional.of(NO_EXECUTE);
    }
    if (run.targets().stream().anyMatch(target -> target.lastLine() > 0)) {
      return Optional.of("PATH:LINE");
    }
    int number = run.options().selection().shardNumber();
    boolean cut =
        run.matching().stream().filter(test -> run.shardOf(test) == number).count()
            > run.selected().size();
    return cut && run.options().selection().shardCount() > 1
        ? Optional.of("--max-tests")
        : Optional.empty();
  }

  /** What is known before any test has run. */
  public RunSetup setup() {
    return setup(List.of());
  }

  /** The result of the selected tests, with its setup described. */
  public RunResult record(RunResult result) {
    return result.withSetup(setup(result.tests()));
  }

  private RunSetup setup(List<TestResult> tests) {
    RunOptions options = run.options();
    return new RunSetup(
        options.folder().toString(),
        RepositoryRoot.of(options.folder(), options.environment()).toString(),
        partial().orElse(""),
        options.keepGoing(),
        new TreeMap<>(options.params()),
        searchedPaths(),
        suites,
        shard(tests),
        warnings,
        run.requiresTests(),
        filters,
        List.of());
  }

  /** The targets as places in source trees: a path in a build tree stands for one there. */
  private List<String> searchedPaths() {
    Set<Suite> built = Collections.newSetFromMap(new IdentityHashMap<>());
    for (TestCase test : run.discovered()) {
      if (test.config().origin() == Config.Origin.PYTHON) {
        built.add(test.suite());
      }
    }
    Set<String> paths = new TreeSet<>();
    for (Target target : run.targets()) {
      Path given = run.options().folder().resolve(target.path()).normalize();
      for (Path path : List.of(given, FileTrees.realPath(given))) {
        paths.add(path.toString());
        for (Suite suite : built) {
          if (path.startsWith(suite.execRoot())) {
            paths.add(suite.sourceRoot().resolve(suite.execRoot().relativize(path)).toString());
          } else if (suite.execRoot().startsWith(path) && !path.startsWith(suite.sourceRoot())) {
            paths.add(suite.sourceRoot().toString());
          }
        }
      }
    }
    return List.copyOf(paths);
  }

  private RunSetup.Shard shard(List<TestResult> tests) {
    CRC32C names = new CRC32C();
    CRC32C contents = new CRC32C();
    CRC32C deal = new CRC32C();
    for (int i = 0; i < run.matching().size(); i++) {
      TestCase test = run.matching().get(i);
      names.update((test.id().fullName() + "\n").getBytes(UTF_8));
      contents.update((sources.checksum(test.source()) + "\n").getBytes(UTF_8));
      deal.update((run.shardOf(run.matching().get(i)) + "\n").getBytes(UTF_8));
    }
    String name = SchedulerVariables.runName(run.options().environment());
    return new RunSetup.Shard(1, 1, 0, name, hex(names), hex(contents), hex(deal))
        .as(run.options().selection().shardNumber(), run.options().selection().shardCount(), tests);
  }

  private static String hex(CRC32C checksum) {
    return HexFormat.of().toHexDigits((int) checksum.getValue());
  }
}
