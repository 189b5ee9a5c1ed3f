package dev.jlit.runner.junit;

import dev.jlit.runner.suite.config.Suite;
import dev.jlit.runner.suite.config.TestCase;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Gives each leaf a name of its own, which is the same whatever is selected. Build tools show a
 * test without its suite and folders, and when Surefire 3.5 reruns failures it takes two tests of
 * one name for one flaky test, and passes it.
 */
final class Naming {
  private final Map<String, Set<Path>> suitesByName = new HashMap<>();
  private final String label;
  private final boolean oneSuite;

  Naming(List<TestCase> discovered, String label) {
    this.label = label;
    for (TestCase test : discovered) {
      Suite suite = test.suite();
      suitesByName.computeIfAbsent(suite.name(), name -> new HashSet<>()).add(suite.execRoot());
    }
    oneSuite = suitesByName.values().stream().mapToInt(Set::size).sum() == 1;
  }

  /** Sets a suite apart from its namesakes. A relative key is the same in every checkout. */
  static String keyOf(Suite suite) {
    Path working = Path.of("").toAbsolutePath();
    Path root = suite.execRoot();
    return root.startsWith(working) ? "./" + working.relativize(root) : root.toString();
  }

  static String withCell(String path, TestCase test) {
    return test.id().cell().isEmpty() ? path : path + " [" + test.id().cell() + "]";
  }

  /** The file's path, after its suite if there are several. */
  String shortName(TestCase test) {
    String suite =
        hasNamesake(test) ? keyOf(test.suite()).replaceFirst("^[.]?/", "") : test.suite().name();
    return (oneSuite || suite.isEmpty() ? "" : suite + "/") + withCell(test.id().path(), test);
  }

  String fullName(TestCase test) {
    return labelled(test.id().fullName() + (hasNamesake(test) ? " in " + keyOf(test.suite()) : ""));
  }

  String labelled(String name) {
    return label.isEmpty() ? name : name + " (" + label + ")";
  }

  private boolean hasNamesake(TestCase test) {
    return suitesByName.getOrDefault(test.suite().name(), Set.of()).size() > 1;
  }
}
