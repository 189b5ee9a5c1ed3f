package dev.jlit.runner.junit;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.TestTag;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.AbstractTestDescriptor;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;

/** The engine's kinds of node, and the making of those of one origin. */
final class Descriptors {
  private final @Nullable Class<?> type;
  private final Set<String> classTags;
  private final JUnitClient frontend = JUnitClient.current();
  private final Map<UniqueId, TestDescriptor> containers = new HashMap<>();

  /** {@code type} is the marked class, if there is one, and every test gets its tags. */
  Descriptors(@Nullable Class<?> type, Set<String> classTags) {
    this.type = type;
    this.classTags = classTags;
  }

  /** Adds a tree below {@code parent}, with only the files whose ids are accepted. */
  void add(TestDescriptor parent, UniqueId above, TreeNode node, Predicate<UniqueId> accepts) {
    UniqueId id = above.append(node.type(), node.key());
    if (node instanceof Folder folder) {
      TestDescriptor container =
          containers.computeIfAbsent(
              id, fresh -> new Container(id, folder.name(), sourceOfFolder(parent, folder)));
      for (TreeNode child : folder.children()) {
        add(container, id, child, accepts);
      }
      if (!container.getChildren().isEmpty()) {
        parent.addChild(container);
      }
    } else if (accepts.test(id)) {
      parent.addChild(forFile(id, (TestFile) node));
    }
  }

  private ForFile forFile(UniqueId id, TestFile file) {
    TestSource source =
        file.runLines().isEmpty()
            ? sourceOfTest(file.method(), file.place().source())
            : sourceOfContainer(file.place());
    ForFile node = new ForFile(id, file, source, tagsWith(file.tags()));
    for (TestFile.RunLine line : file.runLines()) {
      String method = file.method() + ":" + line.place().line();
      ForLine child = new ForLine(node, line, sourceOfTest(method, line.place().source()));
      node.lines.put(child.line, child);
      node.addChild(child);
    }
    return node;
  }

  /** A test in the place of all the origin's own. */
  StandIn standIn(
      UniqueId origin, @Nullable TestSource source, Function<SettingUse, Outcome> outcome) {
    return new StandIn(
        origin,
        inTopLevelClass().orElse(sourceOfTest(StandIn.NAME, source)),
        tagsWith(Set.of()),
        outcome);
  }

  private TestSource sourceOfFolder(TestDescriptor parent, Folder folder) {
    TestSource own = sourceOfContainer(folder.place());
    boolean isSuite = parent.getSource().orElse(null) instanceof ClassSource;
    return isSuite ? inTopLevelClass().orElse(own) : own;
  }

  /**
   * Surefire 3.6 runs a top-level class only if some node names it, so a nested class needs one
   * that does. A class as the source would make Surefire 3.5 mix up the tests of nested classes.
   */
  private Optional<TestSource> inTopLevelClass() {
    int nested = type == null ? -1 : type.getName().indexOf('$');
    if (type == null || nested <= 0 || frontend != JUnitClient.MAVEN) {
      return Optional.empty();
    }
    String name = type.getName();
    return Optional.of(MethodSource.from(name.substring(0, nested), name.substring(nested + 1)));
  }

  private @Nullable TestSource sourceOfTest(String method, @Nullable TestSource place) {
    return type != null && frontend.needsMethods()
        ? MethodSource.from(type.getName(), method)
        : place;
  }

  private TestSource sourceOfContainer(SourceLocation place) {
    return type != null && frontend == JUnitClient.ECLIPSE
        ? ClassSource.from(type)
        : place.source();
  }

  private Set<TestTag> tagsWith(Set<String> own) {
    Set<TestTag> tags = new LinkedHashSet<>();
    Stream.concat(classTags.stream(), own.stream())
        .filter(TestTag::isValid)
        .map(TestTag::create)
        .forEach(tags::add);
    return tags;
  }

  /** A marked class, a suite or a folder. */
  static final class Container extends AbstractTestDescriptor {
    Container(UniqueId id, String name, TestSource source) {
      super(id, name, source);
    }

    @Override
    public Type getType() {
      return Type.CONTAINER;
    }

    @Override
    public String getLegacyReportingName() {
      return getSource().orElse(null) instanceof ClassSource type
          ? type.getClassName()
          : getDisplayName();
    }
  }

  /** A test file: a test, or the container of its RUN lines. */
  static final class ForFile extends AbstractTestDescriptor {
    private final TestFile file;
    private final Map<Integer, ForLine> lines = new HashMap<>();
    private final Set<TestTag> tags;

    ForFile(UniqueId id, TestFile file, @Nullable TestSource source, Set<TestTag> tags) {
      super(id, file.name(), source);
      this.file = file;
      this.tags = tags;
    }

    /** Null if the line is no node, or a filter has removed it. */
    @Nullable ForLine line(int number) {
      ForLine line = lines.get(number);
      return line != null && line.getParent().isPresent() ? line : null;
    }

    TestFile file() {
      return file;
    }

    @Override
    public Type getType() {
      return file.runLines().isEmpty() ? Type.TEST : Type.CONTAINER;
    }

    @Override
    public Set<TestTag> getTags() {
      return tags;
    }

    @Override
    public String getLegacyReportingName() {
      return file.test().id().fullName();
    }
  }

  static final class ForLine extends AbstractTestDescriptor {
    static final String SEGMENT = "run";

    private final ForFile file;
    private final int line;

    ForLine(ForFile file, TestFile.RunLine runLine, @Nullable TestSource source) {
      super(
          file.getUniqueId().append(SEGMENT, Integer.toString(runLine.place().line())),
          runLine.name(),
          source);
      this.file = file;
      line = runLine.place().line();
    }

    ForFile file() {
      return file;
    }

    int line() {
      return line;
    }

    @Override
    public Type getType() {
      return Type.TEST;
    }

    @Override
    public Set<TestTag> getTags() {
      return file.getTags();
    }

    @Override
    public String getLegacyReportingName() {
      return file.getLegacyReportingName() + ":" + line;
    }
  }

  /** A test that fails or is skipped in the place of those that were not found or are disabled. */
  static final class StandIn extends AbstractTestDescriptor {
    static final String SEGMENT = "problem";
    static final String NAME = "discovery";

    private final Set<TestTag> tags;
    private final Function<SettingUse, Outcome> outcome;

    private StandIn(
        UniqueId origin,
        @Nullable TestSource source,
        Set<TestTag> tags,
        Function<SettingUse, Outcome> outcome) {
      super(origin.append(SEGMENT, NAME), NAME, source);
      this.tags = tags;
      this.outcome = outcome;
    }

    Outcome outcome(SettingUse use) {
      return outcome.apply(use);
    }

    @Override
    public Type getType() {
      return Type.TEST;
    }

    @Override
    public Set<TestTag> getTags() {
      return tags;
    }

    /** No filter may drop it: the lost tests might have had the tags that were asked for. */
    @Override
    public void removeFromHierarchy() {}
  }
}
