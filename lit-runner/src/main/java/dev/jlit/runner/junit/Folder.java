package dev.jlit.runner.junit;

import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.suite.config.ConfigFiles;
import dev.jlit.runner.suite.config.Suite;
import dev.jlit.runner.suite.config.TestCase;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A suite, or a folder in one. */
record Folder(String type, String key, String name, SourceLocation place, List<TreeNode> children)
    implements TreeNode {
  static final ConfigFiles CONFIGS = new ConfigFiles("lit");

  /**
   * The selected tests as one tree for each suite, in the order of their names.
   *
   * @param label sets the leaves' names apart from those of other runs; may be ""
   */
  static List<Folder> suitesOf(Session run, Leaves leaves, String label) {
    Naming naming = new Naming(run.discovered(), label);
    List<TestCase> tests = new ArrayList<>(run.selected());
    tests.sort(Comparator.comparing(TestCase::id));
    Map<Path, Folder> suites = new LinkedHashMap<>();
    Map<List<String>, Folder> folders = new HashMap<>();
    for (TestCase test : tests) {
      Suite suite = test.suite();
      Folder root = suites.computeIfAbsent(suite.execRoot(), key -> ofSuite(suite));
      Folder folder = root;
      String path = test.listed().file();
      for (int end = path.indexOf('/'); end >= 0; end = path.indexOf('/', end + 1)) {
        Folder parent = folder;
        Path source = suite.sourceRoot().resolve(path.substring(0, end));
        folder =
            folders.computeIfAbsent(
                List.of(root.key(), source.toString()), key -> parent.addFolder(source));
      }
      folder.children().add(TestFile.read(test, leaves, naming));
    }
    return List.copyOf(suites.values());
  }

  /** The files below it, in the order of the tree. */
  Stream<TestFile> files() {
    return children.stream()
        .flatMap(
            child -> child instanceof Folder folder ? folder.files() : Stream.of((TestFile) child));
  }

  private static Folder ofSuite(Suite suite) {
    String key = Naming.keyOf(suite);
    String name = suite.name().isBlank() ? key : suite.name();
    SourceLocation place = placeOf(suite.sourceRoot(), CONFIGS.suite(suite.sourceRoot()));
    return new Folder("suite", key, name, place, new ArrayList<>());
  }

  private Folder addFolder(Path source) {
    Path toml = CONFIGS.localToml(source);
    SourceLocation place = placeOf(source, toml != null ? toml : CONFIGS.localPython(source));
    String name = String.valueOf(source.getFileName());
    Folder folder = new Folder("folder", name, name, place, new ArrayList<>());
    children.add(folder);
    return folder;
  }

  private static SourceLocation placeOf(Path folder, @Nullable Path config) {
    return config == null ? new SourceLocation(folder, 0) : new SourceLocation(config, 1);
  }
}
