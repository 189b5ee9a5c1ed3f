package dev.jlit.runner.junit;

import dev.jlit.runner.suite.config.Config;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.suite.script.Condition;
import dev.jlit.runner.suite.script.ParsedTest;
import dev.jlit.runner.suite.script.Script;
import dev.jlit.runner.suite.script.ScriptException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * A test, and what its file tells before it runs.
 *
 * @param method its name for a tool that knows only classes and methods
 * @param runLines the lines to show beneath it; empty if the file itself is the leaf
 * @param tags the features that it requires
 * @param unsupported whether it is expected not to start; only its result decides
 */
record TestFile(
    TestCase test,
    String name,
    String method,
    SourceLocation place,
    List<RunLine> runLines,
    Set<String> tags,
    boolean unsupported)
    implements TreeNode {
  private static final int MAX_SHOWN_CHARS = 100;
  private static final int MAX_WEIGHED_FEATURES = 8;

  /** Names a test across discoveries. */
  record Key(Path execPath, String fullName) {
    static Key of(TestCase test) {
      return new Key(test.execPath(), test.id().fullName());
    }
  }

  record RunLine(String name, SourceLocation place) {}

  static TestFile read(TestCase test, Leaves leaves, Naming naming) {
    String path = naming.shortName(test);
    String name = leaves == Leaves.FILES ? naming.fullName(test) : naming.labelled(path);
    Config config = test.config();
    Path source = test.source();
    boolean unsupported = config.unsupported() != null;
    if (config.script() == null) {
      return new TestFile(
          test, name, path, new SourceLocation(source, 1), List.of(), Set.of(), unsupported);
    }
    try {
      ParsedTest parsed = ParsedTest.read(test);
      Script script = parsed.validScript();
      unsupported |= parsed.whyUnsupported() != null;
      List<RunLine> lines = new ArrayList<>();
      for (Script.Run run : script.runs()) {
        lines.add(
            new RunLine(
                naming.labelled(nameOf(run, path)), new SourceLocation(source, run.line())));
      }
      SourceLocation place = lines.isEmpty() ? new SourceLocation(source, 1) : lines.get(0).place();
      boolean isLeaf = unsupported || leaves == Leaves.FILES;
      return new TestFile(
          test, name, path, place, isLeaf ? List.of() : lines, tagsOf(parsed), unsupported);
    } catch (ScriptException e) { // Running the test reports it.
      SourceLocation place = new SourceLocation(source, Math.max(1, e.line()));
      return new TestFile(test, name, path, place, List.of(), Set.of(), unsupported);
    }
  }

  private static String nameOf(Script.Run run, String path) {
    String command = run.command().strip().replaceAll("\\s+", " ");
    if (command.codePointCount(0, command.length()) > MAX_SHOWN_CHARS) {
      command = command.substring(0, command.offsetByCodePoints(0, MAX_SHOWN_CHARS)) + "...";
    }
    return path + ":" + run.line() + " RUN: " + command;
  }

  private static Set<String> tagsOf(ParsedTest test) throws ScriptException {
    Set<String> tags = new TreeSet<>();
    if (!test.deviceDemand().isNone()) {
      tags.add("gpu");
    }
    for (Condition requirement : test.script().requirements()) {
      List<String> names = List.copyOf(requirement.names());
      for (String name : names) {
        if (names.size() > MAX_WEIGHED_FEATURES || canSatisfy(name, requirement, names)) {
          tags.add(name);
        }
      }
    }
    return tags;
  }

  /** Whether having the feature can ever make the condition true, unlike a in {@code !a && b}. */
  private static boolean canSatisfy(String feature, Condition condition, List<String> names)
      throws ScriptException {
    for (int subset = 0; subset < 1 << names.size(); subset++) {
      Set<String> present = new HashSet<>();
      for (int i = 0; i < names.size(); i++) {
        if ((subset >> i & 1) == 1) {
          present.add(names.get(i));
        }
      }
      if (!condition.holds(present) && present.add(feature) && condition.holds(present)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public String type() {
    return "file";
  }

  @Override
  public String key() {
    String ownName = test.listed().ownName();
    return Naming.withCell(ownName != null ? ownName : test.paths().fileName(), test);
  }
}
