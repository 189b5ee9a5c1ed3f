package dev.jlit.runner.junit;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.support.descriptor.AbstractTestDescriptor;
import org.junit.platform.engine.support.descriptor.FileSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.testkit.engine.EngineTestKit;
import org.junit.platform.testkit.engine.Event;
import org.junit.platform.testkit.engine.EventType;

/** Runs an engine on a workspace, and says in short what it reported. */
final class Kit {
  private final List<Event> events;

  Kit(EngineTestKit.Builder request) {
    events = request.execute().allEvents().list();
  }

  private Kit(List<Event> events) {
    this.events = events;
  }

  /** Runs classes under the real launcher, as a build does. Each setting is {@code KEY=VALUE}. */
  static Kit launch(Path folder, List<DiscoverySelector> selectors, String... settings) {
    LauncherDiscoveryRequestBuilder request =
        LauncherDiscoveryRequestBuilder.request()
            .selectors(selectors)
            .configurationParameter("jlit.leaves", "files")
            .configurationParameter("jlit.folder", folder.toString());
    for (String setting : settings) {
      String[] parts = setting.split("=", 2);
      request.configurationParameter(parts[0], parts[1]);
    }
    List<Event> events = new CopyOnWriteArrayList<>();
    LauncherFactory.create()
        .execute(
            request.build(),
            new TestExecutionListener() {
              @Override
              public void executionSkipped(TestIdentifier node, String reason) {
                events.add(Event.executionSkipped(new Heard(node), reason));
              }

              @Override
              public void executionFinished(TestIdentifier node, TestExecutionResult result) {
                events.add(Event.executionFinished(new Heard(node), result));
              }
            });
    return new Kit(events);
  }

  private static final class Heard extends AbstractTestDescriptor {
    private final Type type;

    Heard(TestIdentifier node) {
      super(node.getUniqueIdObject(), node.getDisplayName());
      type = node.getType();
    }

    @Override
    public Type getType() {
      return type;
    }
  }

  static EngineTestKit.Builder jlit(String leaves, DiscoverySelector... selectors) {
    return EngineTestKit.engine(LitEngine.ID)
        .configurationParameter("jlit.leaves", leaves)
        .configurationParameter("jlit.allowEmptyRuns", "true")
        .selectors(selectors);
  }

  static Kit files(DiscoverySelector... selectors) {
    return new Kit(jlit("files", selectors));
  }

  static Kit runLines(DiscoverySelector... selectors) {
    return new Kit(jlit("run-lines", selectors));
  }

  List<Event> events() {
    return events;
  }

  /** Such as {@code a.test FAILED}, for each test and each container that did not succeed. */
  List<String> outcomes() {
    return ends()
        .filter(end -> end.getTestDescriptor().isTest() || !status(end).equals("SUCCESSFUL"))
        .map(end -> name(end.getTestDescriptor()) + " " + status(end))
        .toList();
  }

  TestDescriptor node(String name) {
    return end(name).getTestDescriptor();
  }

  Throwable thrown(String name) {
    return end(name).getRequiredPayload(TestExecutionResult.class).getThrowable().orElseThrow();
  }

  String skipReason(String name) {
    return end(name).getRequiredPayload(String.class);
  }

  /** The names from the engine's child down to the node. */
  List<String> lineage(String name) {
    List<String> names = new ArrayList<>();
    for (TestDescriptor n = node(name); !n.isRoot(); n = n.getParent().orElseThrow()) {
      names.add(0, name(n));
    }
    return names;
  }

  /** Such as {@code a.test:3}. */
  String place(String name) {
    FileSource source = (FileSource) node(name).getSource().orElseThrow();
    return source.getFile().getName() + ":" + source.getPosition().orElseThrow().getLine();
  }

  private Event end(String name) {
    return ends()
        .filter(end -> name(end.getTestDescriptor()).equals(name))
        .findFirst()
        .orElseThrow();
  }

  private Stream<Event> ends() {
    return events.stream()
        .filter(e -> e.getType() == EventType.FINISHED || e.getType() == EventType.SKIPPED);
  }

  private static String name(TestDescriptor node) {
    return node.getDisplayName()
        .replaceFirst("^s :: ", "")
        .replaceFirst(" [(][\\w$]+[.]tests[)]$", "") // Added under Maven.
        .replaceFirst(".*:(\\d+) RUN: .*", "line $1");
  }

  private static String status(Event end) {
    return end.getType() == EventType.SKIPPED
        ? "SKIPPED"
        : end.getRequiredPayload(TestExecutionResult.class).getStatus().name();
  }
}
