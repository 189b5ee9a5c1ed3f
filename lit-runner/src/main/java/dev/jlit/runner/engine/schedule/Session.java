package dev.jlit.runner.engine.schedule;

import dev.jlit.runner.command.JavaMain;
import dev.jlit.runner.command.guest.ExitGuard;
import dev.jlit.runner.os.process.Cancellation;
import dev.jlit.runner.os.process.ColdLauncher;
import dev.jlit.runner.os.process.JavaMains;
import dev.jlit.runner.os.process.Layouts;
import dev.jlit.runner.os.process.OpenFileLimit;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.os.process.TemporaryFolder;
import dev.jlit.runner.os.process.UserCache;
import dev.jlit.runner.os.warm.WarmLauncher;
import dev.jlit.runner.result.Placement;
import dev.jlit.runner.result.Rerun;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.RunSetup;
import dev.jlit.runner.result.TestId;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.run.Target;
import dev.jlit.runner.suite.config.Config;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.suite.config.Tool;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.support.Message;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The discovered tests of one run, with all that its schedulers share. */
public final class Session implements AutoCloseable {

  private final List<Target> targets;
  private final RunOptions options;
  private final Consumer<Message> messages;
  private final TemporaryFolder folder;
  private final Planner planner;
  private final List<TestCase> tests;
  private final Set<String> unreadParams;
  private final Resources resources;
  private final DevicePool devices;
  private final SelectedTests chosen;
  private final WarmLauncher warm;
  private final JavaMains mains;
  private final Map<String, Layouts> layouts = new ConcurrentHashMap<>();
  private final List<Scheduler> schedulers = new CopyOnWriteArrayList<>();
  private final @Nullable ExitGuard exitGuard;
  private final Cancellation cancellation = new Cancellation();
  private final List<Message> emptyTargets;
  private final int workers;

  private Session(
      List<Target> targets,
      RunOptions options,
      Consumer<Message> messages,
      Planner planner,
      TemporaryFolder folder) {
    this.targets = List.copyOf(targets);
    this.options = options;
    this.messages = messages;
    this.folder = folder;
    this.planner = planner;
    Planner.Plan plan = planner.plan();
    tests = plan.tests();
    unreadParams = plan.unreadParams();
    emptyTargets = plan.emptyTargets();
    if (tests.isEmpty()) {
      throw new JlitException("did not discover any tests for provided path(s)");
    }
    resources = new Resources(plan.parallelismGroups());
    devices = new DevicePool(messages);
    chosen = SelectedTests.of(tests, options.selection());
    exitGuard =
        options.commands().isEmpty()
            ? null
            : new ExitGuard(() -> !schedulers.isEmpty(), this::cancel);
    workers = workersThatFit();
    cancellation.onCancel(this::stopSchedulers);
    warm =
        new WarmLauncher(
            foldersOf(tests), new UserCache(options.environment(), folder), this::explainColdStart);
    warm.expectTests(selected().size());
    mains = new JavaMains(options.mains(), declaredMains(), options.environment(), folder);
    cancellation.onCancel(mains::cancel);
  }

  private int workersThatFit() {
    int wanted = sharesLines(tests) ? options.workers() : Math.min(options.workers(), tests.size());
    int fitting = OpenFileLimit.makeRoomFor(wanted);
    if (fitting >= wanted) {
      return options.workers();
    }
    messages.accept(
        Message.warning(
            "the limit of open files has room for %d of %d workers; raise 'ulimit -n' to use all"
                .formatted(fitting, wanted)));
    return fitting;
  }

  /**
   * Evaluates the configs and finds the tests.
   *
   * @param scope cancelling it ends a config or a probe that hangs, and later the run
   * @throws JlitException if a path is missing, a config is at fault, or there is no test
   */
  public static Session open(
      List<Target> targets, RunOptions options, Consumer<Message> messages, ProcessScope scope) {
    TemporaryFolder folder = new TemporaryFolder(options.environment());
    RunOptions own = options.copy().environment(folder.addTo(options.environment()));
    Planner planner = new Planner(targets, own, messages, scope);
    try {
      Session session = new Session(targets, own, messages, planner, folder);
      scope.dropStartedAhead();
      scope.cancellation().forwardTo(session.cancellation);
      return session;
    } catch (RuntimeException | Error e) {
      planner.close();
      folder.delete(messages);
      throw e;
    }
  }

  /** Finds the tests under one path, ignoring notes and warnings. */
  public static Session open(Path path, RunOptions options) {
    return open(List.of(Target.of(path)), options, message -> {}, new ProcessScope());
  }

  public List<Target> targets() {
    return targets;
  }

  /** The run's own copy, whose environment names its temporary folder. */
  public RunOptions options() {
    return options;
  }

  public List<TestCase> discovered() {
    return tests;
  }

  /** The params that no suite of the run reads. */
  public Set<String> unreadParams() {
    return unreadParams;
  }

  /** A warning for each path that holds no test. */
  public List<Message> emptyTargets() {
    return emptyTargets;
  }

  /** Whether the run, with all its shards, must execute a test. Python suites keep lit's rule. */
  public boolean requiresTests() {
    for (TestCase test : matching()) {
      if (test.config().origin() != Config.Origin.PYTHON) {
        return !options.selection().allowsEmptyRuns();
      }
    }
    return false;
  }

  /** Those that the filters let through, in all shards. */
  public List<TestCase> matching() {
    return chosen.matching();
  }

  public List<TestCase> selected() {
    return chosen.selected();
  }

  /** The shard, counted from 1, that the test was dealt to; 0 if a filter left it out. */
  public int shardOf(TestCase test) {
    return chosen.shards().getOrDefault(test, 0);
  }

  /** How to run this test alone. */
  public Rerun rerunOf(TestCase test) {
    return rerunOf(test, test.id());
  }

  /** The same for one of the tests inside it. */
  public Rerun rerunOf(TestCase test, TestId part) {
    return Reruns.of(test, part, targets, options);
  }

  /** How many workers run these tests. */
  public int workersFor(List<TestCase> some) {
    return sharesLines(some) ? workers : Math.min(workers, some.size());
  }

  private boolean sharesLines(List<TestCase> some) {
    boolean sharesLines = options.parallelRuns();
    for (TestCase test : some) {
      sharesLines |= test.config().parallelRuns();
    }
    return sharesLines;
  }

  /** Runs some of the discovered tests; the others are EXCLUDED in the result. */
  public RunResult run(List<TestCase> some, TestEvents events) {
    Scheduler scheduler = newScheduler(events);
    try (scheduler) {
      scheduler.submitAll(some);
    }
    return conclude(scheduler);
  }

  /** For callers that hand in tests one by one. They close it, and may then {@link #conclude}. */
  public Scheduler newScheduler(TestEvents events) {
    if (!MachineLocks.ofUser().areShared()) {
      messages.accept(
          Message.warning(
              "cannot lock "
                  + MachineLocks.ofUser().file()
                  + ", so another run may disturb these tests"));
    }
    return newScheduler(options, events);
  }

  private Scheduler newScheduler(RunOptions settings, TestEvents events) {
    Scheduler scheduler = new Scheduler(this, settings, workers, events);
    schedulers.add(scheduler);
    if (isCancelled()) {
      scheduler.stop(cancellation.cause());
    }
    return scheduler;
  }

  /** Records the times of a closed scheduler's tests, and gives the result of the whole run. */
  public RunResult conclude(Scheduler scheduler) {
    double seconds = scheduler.elapsedSeconds();
    Map<TestCase, TestResult> results = scheduler.results();
    if (options.recordTimes() && !options.noExecute()) {
      TestTimes.record(results, messages);
    }
    Optional<String> advice = warm.advice(seconds);
    if (advice.isPresent()) {
      messages.accept(Message.note(advice.get()));
    }
    List<TestResult> all = new ArrayList<>();
    boolean complete = true;
    for (TestCase test : tests) {
      TestResult result = results.get(test);
      boolean selected = result != null;
      if (result == null) {
        result = test.verdict(ResultCode.EXCLUDED, "not selected");
      }
      complete &= result.code() != ResultCode.SKIPPED;
      Rerun rerun = result.code().isFailure() ? rerunOf(test) : null;
      if (result.parts().isEmpty()) {
        all.add(
            result.withPlacement(
                new Placement(
                    shardOf(test), selected, test.config().format().programOf(test), rerun)));
      }
      for (TestResult part : result.parts()) {
        // By path, since the first call of a record's equals takes as long as all these parts.
        String program =
            part.id().path().equals(test.path()) ? test.config().format().programOf(test) : "";
        all.add(
            part.withPlacement(
                new Placement(
                    shardOf(test),
                    true,
                    program,
                    part.code().isFailure() ? rerunOf(test, part.id()) : null)));
      }
    }

    return new RunResult(
        all,
        scheduler.startMillis(),
        seconds,
        complete ? "" : scheduler.stopCause(),
        RunSetup.undescribed(options.folder().toString())
            .withRequiresTests(requiresTests() && options.selection().shardCount() == 1));
  }

  /** Runs tests with other options than the run's, and records nothing. */
  public void runAside(Collection<TestCase> some, RunOptions settings, TestEvents events) {
    try (Scheduler scheduler = newScheduler(settings, events)) {
      scheduler.submitAll(some);
    }
  }

  /** Runs one test with other options than the run's, and records nothing. */
  public TestResult runAlone(TestCase test, RunOptions settings) {
    CompletableFuture<TestResult> result;
    try (Scheduler scheduler = newScheduler(settings, TestEvents.NONE)) {
      result = scheduler.submit(test);
    }
    return result.join();
  }

  /** Kills the running tests, and starts no more, now or later. Any thread may call this. */
  public void cancel(String cause) {
    cancellation.cancel(cause);
  }

  private void stopSchedulers() {
    for (Scheduler scheduler : schedulers) {
      scheduler.stop(cancellation.cause());
    }
  }

  /** For work beside the tests, which {@link #cancel} should end too. */
  public ProcessScope newCancellableScope() {
    ProcessScope scope = new ProcessScope(folder, new ColdLauncher()).with(mains);
    cancellation.forwardTo(scope.cancellation());
    return scope;
  }

  public boolean isCancelled() {
    return cancellation.isCancelled();
  }

  @Override
  public void close() {
    devices.close();
    warm.close();
    mains.close();
    planner.close();
    folder.delete(messages);
    if (exitGuard != null) {
      exitGuard.close();
    }
  }

  /** It is removed when the session closes. */
  public TemporaryFolder temporaryFolder() {
    return folder;
  }

  Resources resources() {
    return resources;
  }

  DevicePool devices() {
    return devices;
  }

  public Consumer<Message> messages() {
    return messages;
  }

  ProcessScope newScope(TestCase test, RunOptions settings) {
    boolean cold = settings.coldStart() || test.config().coldStart();
    // Updates and comparisons run a test again to see what varies, so its layouts outlive a scope.
    Layouts fresh = new Layouts();
    Layouts seen =
        Objects.requireNonNullElse(layouts.putIfAbsent(test.id().fullName(), fresh), fresh);
    seen.ruleOutUsed();

    return new ProcessScope(folder, cold ? warm.alwaysCold() : warm, seen).with(mains);
  }

  void testEnded() {
    warm.testEnded();
  }

  private Collection<JavaMain> declaredMains() {
    Collection<JavaMain> declared = new HashSet<>();
    for (TestCase test : tests) {
      for (Tool tool : test.config().tools()) {
        if (tool.main() != null) {
          declared.add(tool.main());
        }
      }
    }
    return declared;
  }

  private static Collection<Path> foldersOf(List<TestCase> tests) {
    Collection<Path> roots = new HashSet<>();
    for (TestCase test : tests) {
      roots.add(test.suite().sourceRoot());
      roots.add(test.suite().execRoot());
      roots.add(test.suite().outputRoot());
    }
    return roots;
  }

  private void explainColdStart(String reason) {
    if (options.debug()) {
      messages.accept(new Message(Message.Level.DEBUG, reason));
    }
  }

  void forget(Scheduler scheduler) {
    schedulers.remove(scheduler);
  }
}
