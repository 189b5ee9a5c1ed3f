package dev.jlit.runner.suite.discovery;

import dev.jlit.runner.os.process.Probes;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.suite.config.Cell;
import dev.jlit.runner.suite.config.Config;
import dev.jlit.runner.suite.config.Defaults;
import dev.jlit.runner.suite.config.FolderSettings;
import dev.jlit.runner.suite.config.FolderSettings.Root;
import dev.jlit.runner.suite.config.ListedTest;
import dev.jlit.runner.suite.config.Suite;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.suite.discovery.FoundTests.Batch;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.support.Message;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds tests. It first walks every input, and only then works out the configs that have tests. */
public final class Discovery {
  private final IdentityHashMap<FolderSettings, Config> configs = new IdentityHashMap<>();
  private final List<Suite> suites = new ArrayList<>();
  private final List<TestCase> tests = new ArrayList<>();
  private final Map<String, Integer> limits = new HashMap<>();

  private Discovery() {}

  /**
   * The tests under the paths, each once. The caller closes the result.
   *
   * @throws JlitException if a path is missing, or a config is malformed or reports an error
   */
  public static Discovered discover(
      List<Path> paths, RunOptions options, Consumer<Message> messages) {
    return discover(paths, options, messages, new ProcessScope());
  }

  /** The same, but cancelling {@code scope} stops a config or a probe that hangs. */
  public static Discovered discover(
      List<Path> paths, RunOptions options, Consumer<Message> messages, ProcessScope scope) {
    Defaults.outputLimit(options); // Refuses a bad one before any test runs.
    ErrorCounter counter = new ErrorCounter(messages);
    try (Probes probes = new Probes(scope);
        Suites suites = new Suites(options, probes, counter, scope)) {
      FoundTests findings = new FoundTests();
      Walker walker = new Walker(options, suites, probes, findings, counter);
      for (Path path : paths) {
        walker.addInput(path);
      }
      Discovery discovery = new Discovery();
      discovery.assemble(findings, options);
      if (counter.errors > 0) {
        String errors = counter.errors == 1 ? "an error" : counter.errors + " errors";
        throw new JlitException("the config reported " + errors + ", so no test has run");
      }
      return new Discovered(
          List.copyOf(discovery.suites),
          List.copyOf(discovery.tests),
          Map.copyOf(discovery.limits),
          suites.unreadParams(),
          walker.emptyTargets(),
          suites.handOverPython());
    }
  }

  private void assemble(FoundTests findings, RunOptions options) {
    IdentityHashMap<Root, Suite> byRoot = new IdentityHashMap<>();
    for (Batch batch : findings.batches()) {
      Root root = batch.root();
      Suite suite = byRoot.get(root);
      if (suite == null) {
        suite =
            new Suite(root.name(), root.sourceRoot(), root.execRoot(), config(root.settings()))
                .withOutputsAsIn(options);
        byRoot.put(root, suite);
        suites.add(suite);
      }
      Config config = config(batch.settings());
      List<@Nullable String> groups = batch.settings().parallelismGroups(suite, batch.tests());
      for (int i = 0; i < groups.size(); i++) {
        ListedTest test = batch.tests().get(i);
        tests.add(new TestCase(suiteOf(test, suite), test, config, groups.get(i)));
      }
      limits.putAll(batch.settings().parallelismLimits());
    }
  }

  /** A test's own name may give its suite another name, which then is a suite of the run. */
  private Suite suiteOf(ListedTest test, Suite suite) {
    String name = test.idIn(suite.name(), Cell.NONE).suite();
    if (name.equals(suite.name())) {
      return suite;
    }
    for (Suite known : suites) {
      if (known.name().equals(name) && known.execRoot().equals(suite.execRoot())) {
        return known;
      }
    }
    Suite renamed = suite.named(name);
    suites.add(renamed);
    return renamed;
  }

  private Config config(FolderSettings settings) {
    Config config = configs.get(settings);
    if (config == null) {
      config = settings.config();
      configs.put(settings, config);
    }
    return config;
  }

  private static final class ErrorCounter implements Consumer<Message> {
    private final Consumer<Message> messages;
    private int errors;

    ErrorCounter(Consumer<Message> messages) {
      this.messages = messages;
    }

    @Override
    public void accept(Message message) {
      errors += message.level() == Message.Level.ERROR ? 1 : 0;
      messages.accept(message);
    }
  }
}
