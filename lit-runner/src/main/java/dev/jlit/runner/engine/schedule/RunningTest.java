package dev.jlit.runner.engine.schedule;

import dev.jlit.runner.os.gpu.Device;
import dev.jlit.runner.os.process.Deadline;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.result.DeviceUse;
import dev.jlit.runner.result.LineEvents;
import dev.jlit.runner.result.Printed;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.run.Selection;
import dev.jlit.runner.suite.config.Config;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.suite.config.TestContext;
import dev.jlit.runner.suite.script.UpdateScriptNote;
import dev.jlit.runner.util.Exhaustion;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The {@link TestContext} of one running test. A fault in the test never stops the run. */
final class RunningTest implements TestContext, LineEvents, TestDeviceLeases.Borrower {
  /**
   * What the tests of one scheduler share.
   *
   * @param telling held while an event is told, which keeps events apart
   */
  record Workplace(
      RunOptions options,
      DevicePool devices,
      WorkQueue queue,
      WorkerPool pool,
      Deadline.Clock clock,
      StaleOutputs staleOutputs,
      TestEvents events,
      Object telling) {}

  private final Workplace place;
  private final TestCase test;
  private final ProcessScope scope;
  private final long began = System.nanoTime();
  private volatile @Nullable Deadline deadline;
  private @Nullable TestDeviceLeases loans;

  RunningTest(Workplace place, TestCase test, ProcessScope scope) {
    this.place = place;
    this.test = test;
    this.scope = scope;
  }

  TestResult execute() {
    Config config = test.config();
    if (config.refusal() != null) {
      return test.verdict(config.refusal());
    }
    if (place.options().selection().declaresUnsupported(test.id())) {
      return test.verdict(ResultCode.UNSUPPORTED, Selection.DECLARED_UNSUPPORTED);
    }
    try {
      return config.format().execute(test, this);
    } catch (InterruptedException e) {
      scope.cancel();
      return test.verdict(ResultCode.SKIPPED, "interrupted");
    } catch (RuntimeException | VirtualMachineError e) {
      scope.cancel();
      Exhaustion.check(e);
      return test.fault(0, "jlit failed: " + e);
    }
  }

  @Override
  public RunOptions options() {
    return place.options();
  }

  @Override
  public ProcessScope scope() {
    return scope;
  }

  @Override
  public Deadline startClock() {
    Deadline started = place.clock().after(test.config().timeoutSeconds(), scope::cancel);
    deadline = started;
    return started;
  }

  @Override
  public void offerDevices(List<Device> suitable) {
    if (loans != null) {
      return; // A format may run several scripts.
    }
    Integer shares = place.options().commandsPerGpu();
    shares = shares != null ? shares : test.config().gpus().commandsPerGpu();
    loans =
        new TestDeviceLeases(place.devices(), test, suitable, shares == null ? 1 : shares, this);
    scope.lendDevicesThrough(loans);
  }

  List<DeviceUse> deviceUses() {
    return loans == null ? List.of() : loans.uses();
  }

  @Override
  public void stepAside() {
    Optional.ofNullable(deadline).ifPresent(Deadline::pause);
    place.queue().leavePlace();
    place.pool().countWaiting(1);
  }

  @Override
  public boolean mayResume(int extra) {
    return place.queue().hasRoom(extra);
  }

  @Override
  public void resume() {
    place.pool().countWaiting(-1);
    place.queue().retakePlace();
    Optional.ofNullable(deadline).ifPresent(Deadline::resume);
  }

  @Override
  public boolean isCancelled() {
    return scope.isCancelled();
  }

  @Override
  public double age() {
    return (System.nanoTime() - began) / 1e9;
  }

  @Override
  public void clearOutputs() throws IOException {
    place.staleOutputs().clear(test.paths());
  }

  @Override
  public void share(SharedWork work) {
    place.queue().offer(work);
    try {
      place.pool().fill();
      work.work();
    } finally {
      place.queue().withdraw(work);
    }
  }

  @Override
  public LineEvents lineEvents() {
    return this;
  }

  @Override
  public void started(int line) {
    synchronized (place.telling()) {
      place.events().lineStarted(test, line);
    }
  }

  @Override
  public boolean wantsOutput() {
    return place.events().wantsOutput();
  }

  @Override
  public boolean wantsCauses() {
    return place.events().wantsCauses() && !onlyItsDiffIsRead();
  }

  /** An update writes a script's checks anew and shows the diff. Only reports still need causes. */
  private boolean onlyItsDiffIsRead() {
    return options().updateTests()
        && !options().reporting().hasBaseline()
        && options().reporting().reports().isEmpty()
        && UpdateScriptNote.begins(test.source());
  }

  @Override
  public void printed(int line, Printed printed) {
    Runnable tell = () -> place.events().printed(test, line, printed);
    Optional.ofNullable(deadline).ifPresentOrElse(time -> time.excuse(tell), tell);
  }

  @Override
  public void finished(RunLineResult line) {
    synchronized (place.telling()) {
      place.events().lineFinished(test, line);
    }
  }
}
