package dev.jlit.runner.junit;

import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.engine.schedule.TestEvents;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.AtomicFile;
import dev.jlit.runner.util.IoErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.EngineDiscoveryRequest;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs discovered tests under the JUnit Platform Launcher, which must be on the class path. */
public final class LitLauncher {
  /** The file in the reports' folder that gets the Open Test Reporting XML. */
  public static final String REPORT = "open-test-report.xml";

  private final Session run;
  private final TestEvents listener;
  private @Nullable RunResult result;

  private LitLauncher(Session run, TestEvents listener) {
    this.run = run;
    this.listener = listener;
  }

  /**
   * Like {@link Session#run}, but also writes {@value #REPORT} and notifies the JUnit listeners on
   * the class path.
   */
  public static RunResult execute(Session run, TestEvents listener, Path reports) {
    // JUnit only logs a report that it cannot write, so look before and after.
    Path report = reports.resolve(REPORT);
    try {
      Files.createDirectories(reports);
      AtomicFile.requireWritable(report);
      Files.deleteIfExists(report);
    } catch (IOException e) {
      throw new JlitException("cannot write " + report + ": " + IoErrors.describe(e), e);
    }
    LitLauncher launcher = new LitLauncher(run, listener);
    LauncherConfig config =
        LauncherConfig.builder()
            .enableTestEngineAutoRegistration(false)
            .enablePostDiscoveryFilterAutoRegistration(false)
            .addTestEngines(new LitEngine(launcher::addNodes))
            .build();
    LauncherFactory.create(config)
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .configurationParameter("junit.platform.reporting.open.xml.enabled", "true")
                .configurationParameter("junit.platform.reporting.output.dir", reports.toString())
                .build());
    if (launcher.result == null) {
      throw new JlitException("the JUnit Platform Launcher did not finish the run");
    }
    if (!Files.isRegularFile(report)) {
      throw new JlitException("JUnit did not write " + report);
    }
    return launcher.result;
  }

  private List<Batch> addNodes(EngineDiscoveryRequest request, TestDescriptor engine) {
    Leaves leaves = new JUnitSettings(request.getConfigurationParameters()).leaves();
    Descriptors descriptors = new Descriptors(null, Set.of());
    for (Folder suite : Folder.suitesOf(run, leaves, "")) {
      descriptors.add(engine, engine.getUniqueId(), suite, id -> true);
    }
    if (run.selected().isEmpty()) {
      result = run.run(run.selected(), listener);
    }
    return List.of(
        new Batch(List.copyOf(engine.getChildren()), (junit, use, cancelled) -> tell(junit)));
  }

  private Optional<String> tell(EngineReporter junit) {
    RunResult finished = run.run(run.selected(), listener.andThen(junit.events(Outcomes.plain())));
    result = finished;
    return finished.whyIncomplete();
  }
}
