package dev.jlit.runner.junit;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.TestTag;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.AbstractTestDescriptor;
import org.junit.platform.engine.support.descriptor.ClassSource;

/** The engine's kinds of node. */
final class Descriptors {
  private Descriptors() {}

  /** Adds a tree below {@code parent}, with only the files whose ids are accepted. */
  static void add(TestDescriptor parent, UniqueId above, Node node, Predicate<UniqueId> accepts) {
    UniqueId id = above.append(node.type(), node.key());
    if (node instanceof Folder folder) {
      TestDescriptor container = new Container(id, folder.name(), folder.place().source());
      for (TestDescriptor earlier : parent.getChildren()) {
        container = earlier.getUniqueId().equals(id) ? earlier : container;
      }
      for (Node child : folder.children()) {
        add(container, id, child, accepts);
      }
      if (!container.getChildren().isEmpty()) {
        parent.addChild(container);
      }
    } else if (accepts.test(id)) {
      parent.addChild(new ForFile(id, (TestFile) node));
    }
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
    private final Set<TestTag> tags = new LinkedHashSet<>();

    ForFile(UniqueId id, TestFile file) {
      super(id, file.name(), file.place().source());
      this.file = file;
      file.tags().stream().filter(TestTag::isValid).map(TestTag::create).forEach(tags::add);
      for (TestFile.RunLine line : file.runLines()) {
        addChild(new ForLine(this, line));
      }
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

    ForLine(ForFile file, TestFile.RunLine runLine) {
      super(
          file.getUniqueId().append(SEGMENT, Integer.toString(runLine.place().line())),
          runLine.name(),
          runLine.place().source());
      this.file = file;
      line = runLine.place().line();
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

  /** A test that fails in the place of those that could not be found. */
  static final class Problem extends AbstractTestDescriptor {
    static final String SEGMENT = "problem";

    private final Throwable cause;

    Problem(UniqueId id, @Nullable TestSource source, Throwable cause) {
      super(id, "discovery", source);
      this.cause = cause;
    }

    Throwable cause() {
      return cause;
    }

    @Override
    public Type getType() {
      return Type.TEST;
    }

    /** No filter may drop it: the lost tests might have had the tags that were asked for. */
    @Override
    public void removeFromHierarchy() {}
  }
}
