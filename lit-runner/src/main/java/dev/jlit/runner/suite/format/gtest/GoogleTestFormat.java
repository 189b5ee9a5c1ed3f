package dev.jlit.runner.suite.format.gtest;

import dev.jlit.runner.os.process.Deadline;
import dev.jlit.runner.os.process.Probes;
import dev.jlit.runner.os.process.Programs.Captured;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.TestId;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.suite.config.FolderSettings;
import dev.jlit.runner.suite.config.ListedTest;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.suite.config.TestContext;
import dev.jlit.runner.suite.config.TestFormat;
import dev.jlit.runner.suite.format.FileChooser;
import dev.jlit.runner.support.Message;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** GoogleTest programs. Their shards have lit's names, such as {@code FooTests/0/2}. */
public final class GoogleTestFormat implements TestFormat {

  private final GoogleTestSettings settings;

  /** What the listings have shown, by the source of the test. */
  private final Map<Path, ProgramShard> shards = new ConcurrentHashMap<>();

  /** The folder from which each program was found first. A subfolder is also a folder. */
  private final Map<Path, Path> finders = new ConcurrentHashMap<>();

  public GoogleTestFormat(GoogleTestSettings settings) {
    this.settings = settings;
  }

  @Override
  public @Nullable String objectionTo(String fileName, FolderSettings.TestFiles files) {
    return FileChooser.objectionToSuffix(fileName, settings.suffixes());
  }

  @Override
  public List<ListedTest> list(Listing listing) {
    List<String> names = new ArrayList<>();
    List<String> programs = programsIn(listing.folder());
    programs.removeIf(name -> wasFoundElsewhere(listing, name));
    int cores = Runtime.getRuntime().availableProcessors();
    List<Probes.Probe> listings = new ArrayList<>();
    for (int i = 0; i < programs.size(); i++) {
      // The next programs list their tests meanwhile.
      while (listings.size() < Math.min(programs.size(), i + cores)) {
        listings.add(startListing(listing, programs.get(listings.size())));
      }
      String name = programs.get(i);
      Path program = listing.folder().resolve(name).normalize();
      Captured listed = listings.get(i).await();
      if (listed.status() != 0) {
        String text = program + " would not list its tests: exit status " + listed.status();
        listing.messages().accept(Message.warning(text));
        names.add(name + ProgramShard.UNLISTED);
        continue;
      }
      for (ProgramShard shard :
          ProgramShard.cut(program, InnerTest.enabledIn(listed.stdout()), settings.sharded())) {
        shards.put(Path.of(program + shard.suffix()), shard);
        names.add(name + shard.suffix());
      }
    }
    return listing.inSuite(names);
  }

  private boolean wasFoundElsewhere(Listing listing, String name) {
    Path program = listing.folder().resolve(name).normalize();
    return !finders.computeIfAbsent(program, first -> listing.folder()).equals(listing.folder());
  }

  private Probes.Probe startListing(Listing listing, String name) {
    List<String> argv = settings.listCommand(listing.folder().resolve(name).normalize());
    Map<String, String> environment = listing.settings().config().environment();
    return listing.probes().start(argv, settings.workingFolder(), environment);
  }

  private List<String> programsIn(Path folder) {
    List<String> programs = new ArrayList<>();
    for (String subFolder : settings.subFolders()) {
      File directory = folder.resolve(subFolder).toFile();
      if (!directory.isDirectory()) {
        continue;
      }
      for (String name : FileChooser.namesIn(directory)) {
        if (settings.fits(name) && new File(directory, name).isFile()) {
          programs.add(subFolder.isEmpty() ? name : subFolder + "/" + name);
        }
      }
    }
    return programs;
  }

  @Override
  public TestResult execute(TestCase test, TestContext context) {
    if (context.options().noExecute()) {
      return test.verdict(ResultCode.PASS, TestCase.NOT_EXECUTED);
    }
    ShardRun run = new ShardRun(test, shardOf(test), settings, context);
    Deadline deadline = context.startClock();
    TestResult result;
    try (deadline) {
      result = test.path().endsWith(ProgramShard.UNLISTED) ? run.explainUnlisted() : run.execute();
    }
    if (deadline.hasExpired()) {
      return test.verdict(ResultCode.TIMEOUT, deadline.describe() + "\n" + result.note());
    }
    return context.scope().isCancelled() ? test.verdict(ResultCode.SKIPPED, "interrupted") : result;
  }

  @Override
  public String programOf(TestCase test) {
    return shardOf(test).programIn(test.id());
  }

  @Override
  public List<TestId> partsOf(TestCase test) {
    ProgramShard shard = shardOf(test);
    return shard.tests().stream().map(inner -> shard.idOf(inner, test.id())).toList();
  }

  /** A program that the user named was not listed, and runs whole. */
  private ProgramShard shardOf(TestCase test) {
    Path source = test.source().normalize();
    Path program = test.path().endsWith(ProgramShard.UNLISTED) ? source.resolveSibling("") : source;
    return shards.getOrDefault(source, new ProgramShard(program, List.of(), 0, 0));
  }
}
