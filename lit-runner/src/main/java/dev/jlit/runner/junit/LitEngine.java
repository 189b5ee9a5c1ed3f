package dev.jlit.runner.junit;

import dev.jlit.runner.support.JlitException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.platform.engine.EngineDiscoveryRequest;
import org.junit.platform.engine.EngineExecutionListener;
import org.junit.platform.engine.ExecutionRequest;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestEngine;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.EngineDescriptor;

/**
 * The JUnit Platform engine {@code jlit}. It takes classes with {@link LitSuite}, and file,
 * directory and unique-id selectors.
 */
public final class LitEngine implements TestEngine {
  /** The engine's id. */
  public static final String ID = "jlit";

  /** Adds nodes below the engine's, and says how to run them. */
  @FunctionalInterface
  interface Finder {
    List<Batch> find(EngineDiscoveryRequest request, TestDescriptor engine);
  }

  private static final class Root extends EngineDescriptor {
    private final List<Batch> batches = new ArrayList<>();

    Root(UniqueId id) {
      super(id, ID);
    }
  }

  private final Finder finder;

  /** For the service loader. */
  public LitEngine() {
    this(LitEngine::resolveSelectors);
  }

  LitEngine(Finder finder) {
    this.finder = finder;
  }

  @Override
  public String getId() {
    return ID;
  }

  @Override
  public Optional<String> getGroupId() {
    return Optional.of("dev.jlit");
  }

  @Override
  public Optional<String> getArtifactId() {
    return Optional.of("lit-runner");
  }

  @Override
  public TestDescriptor discover(EngineDiscoveryRequest request, UniqueId id) {
    Root root = new Root(id);
    root.batches.addAll(finder.find(request, root));
    return root;
  }

  private static List<Batch> resolveSelectors(EngineDiscoveryRequest request, TestDescriptor root) {
    Selectors selectors = new Selectors(request, root.getUniqueId());
    if (!selectors.unknown().isEmpty()) {
      throw new JlitException("there is no test " + selectors.unknown().iterator().next());
    }
    List<Batch> batches = new ArrayList<>();
    for (Selectors.Wanted wanted : selectors.wanted()) {
      batches.add(new OriginResolver(root, wanted, request).resolve());
    }
    return batches;
  }

  @Override
  public void execute(ExecutionRequest request) {
    Root root = (Root) request.getRootTestDescriptor();
    EngineExecutionListener listener = request.getEngineExecutionListener();
    listener.executionStarted(root);
    SettingUse use = LauncherContext.current().use;
    for (Batch batch : root.batches) {
      batch.execute(listener, use, CancellationToken.tokenOf(request));
    }
    listener.executionFinished(root, TestExecutionResult.successful());
  }
}
