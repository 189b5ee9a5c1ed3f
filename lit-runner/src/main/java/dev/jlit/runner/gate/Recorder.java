package dev.jlit.runner.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.config.Config;
import dev.jlit.runner.config.Suite;
import dev.jlit.runner.config.TestCase;
import dev.jlit.runner.format.gtest.GoogleTestFormat;
import dev.jlit.runner.process.ProcessScope;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.TestId;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.run.Target;
import dev.jlit.runner.schedule.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.zip.CRC32C;

/** Makes the {@link RunRecord} of a run. Create it before the tests run, as they may be edited. */
public final class Recorder {
  private final Session run;
  private final Sources sources;
  private final List<RunRecord.SuiteRecord> suites;
  private final List<String> warnings;
  private final Map<TestId, Integer> shards = new HashMap<>();
  private final Map<TestId, String> programs = new HashMap<>();
  private final Set<TestId> unselected = new HashSet<>();

  /** Cancelling {@code scope} ends the programs that are asked for their versions. */
  public Recorder(Session run, ProcessScope scope) {
    this.run = run;
    sources = new Sources(run.matching());
    Toolchains toolchains = new Toolchains(run, sources);
    suites = toolchains.describe(scope);
    warnings = toolchains.idleParams();
    for (TestCase test : run.discovered()) {
      shards.put(test.id(), 0);
      unselected.add(test.id());
      if (test.config().format() instanceof GoogleTestFormat) {
        programs.put(test.id(), test.id().path().replaceFirst("/[0-9]+/[0-9]+$", ""));
      }
    }
    for (int i = 0; i < run.matching().size(); i++) {
      shards.put(run.matching().get(i).id(), run.shardOf(run.matching().get(i)));
    }
    run.selected().forEach(test -> unselected.remove(test.id()));
  }

  /** The option that keeps the run from giving each selected test its full verdict, or "". */
  public String partial() {
    if (run.options().noExecute()) {
      return "--no-execute";
    }
    if (run.targets().stream().anyMatch(target -> target.lastLine() > 0)) {
      return "PATH:LINE";
    }
    int number = run.options().selection().shardNumber();
    boolean cut = unselected.stream().anyMatch(id -> shards.getOrDefault(id, 0) == number);
    return cut && run.options().selection().shardCount() > 1 ? "--max-tests" : "";
  }

  /** {@code result} is that of {@link Session#execute(RunListener)}. */
  public RunRecord record(RunResult result) {
    List<TestRecord> tests = result.tests().stream().map(this::record).toList();
    RunRecord.Header header =
        new RunRecord.Header(
            RunRecord.FORMAT,
            result.startMillis(),
            result.stopCause(),
            partial(),
            run.options().keepGoing(),
            new TreeMap<>(run.options().params()),
            searchedPaths(),
            suites,
            shard(tests),
            warnings);
    return new RunRecord(result.seconds(), header, tests);
  }

  private TestRecord record(TestResult test) {
    TestId id = test.id();
    Path source = Path.of(test.source());
    Path folder = run.options().folder();
    List<LineRecord> lines = new ArrayList<>();
    for (RunLineResult line : test.runLines()) {
      LineResult result = lineResult(line);
      lines.add(
          new LineRecord(
              line.line(),
              sources.runs(source).getOrDefault(line.line(), "(preamble)"),
              result,
              result == LineResult.FAIL ? Faults.of(line, folder) : null));
    }
    return new TestRecord(
        test.code(),
        test.timing().seconds(),
        id.fullName(),
        test.log(),
        id.suite(),
        id.path(),
        id.cell(),
        Faults.relative(source, folder),
        programs.getOrDefault(id, ""),
        // The tests inside a GoogleTest program were not planned; they are known by running.
        shards.getOrDefault(id, run.options().selection().shardNumber()),
        !unselected.contains(id),
        test.timing().start(),
        test.timing().worker(),
        test.note(),
        test.noteLine(),
        Faults.causes(test, folder),
        lines);
  }

  private static LineResult lineResult(RunLineResult line) {
    return switch (line.status()) {
      case FAILED -> LineResult.FAIL;
      case PASSED -> line.command().isBlank() ? LineResult.EMPTY : LineResult.PASS;
      case NOT_RUN -> line.command().isBlank() ? LineResult.EMPTY : LineResult.NOT_RUN;
    };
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
      for (Path path : List.of(given, realPath(given))) {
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

  private static Path realPath(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException onlyInTheSourceTree) {
      return path;
    }
  }

  private RunRecord.Shard shard(List<TestRecord> tests) {
    CRC32C names = new CRC32C();
    CRC32C contents = new CRC32C();
    CRC32C deal = new CRC32C();
    for (int i = 0; i < run.matching().size(); i++) {
      TestCase test = run.matching().get(i);
      names.update((test.id().fullName() + "\n").getBytes(UTF_8));
      contents.update((sources.checksum(test.source()) + "\n").getBytes(UTF_8));
      deal.update((run.shardOf(run.matching().get(i)) + "\n").getBytes(UTF_8));
    }
    String name = Schedulers.runName(run.options().environment());
    return new RunRecord.Shard(1, 1, 0, name, hex(names), hex(contents), hex(deal))
        .as(run.options().selection().shardNumber(), run.options().selection().shardCount(), tests);
  }

  private static String hex(CRC32C checksum) {
    return HexFormat.of().toHexDigits((int) checksum.getValue());
  }
}
