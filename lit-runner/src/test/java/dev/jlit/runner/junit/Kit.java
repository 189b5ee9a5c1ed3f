package dev.jlit.runner.junit;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.support.descriptor.FileSource;
import org.junit.platform.testkit.engine.EngineTestKit;
import org.junit.platform.testkit.engine.Event;
import org.junit.platform.testkit.engine.EventType;

/** Runs an engine on a workspace, and says in short what it reported. */
final class Kit {
  private final List<Event> events;

  Kit(EngineTestKit.Builder request) {
    events = request.execute().allEvents().list();
  }

  static EngineTestKit.Builder jlit(String leaves, DiscoverySelector... selectors) {
    return EngineTestKit.engine(LitEngine.ID)
        .configurationParameter("jlit.leaves", leaves)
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
        .replaceFirst(".*:(\\d+) RUN: .*", "line $1");
  }

  private static String status(Event end) {
    return end.getType() == EventType.SKIPPED
        ? "SKIPPED"
        : end.getRequiredPayload(TestExecutionResult.class).getStatus().name();
  }
}
