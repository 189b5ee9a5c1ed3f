package dev.jlit.runner.junit;

import dev.jlit.runner.run.RunOptions;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.engine.UniqueId;

/** Where a unique id says that its tests come from. Its first segment is enough to find them. */
sealed interface Origin {
  UniqueId id(UniqueId engine);

  /** The paths that hold all its tests. */
  List<Path> paths();

  RunOptions options(JUnitSettings settings) throws Exception;

  /** A class with {@link LitSuite}. */
  record Marked(Class<?> type) implements Origin {
    static final String SEGMENT = "class";

    static boolean isMarked(Class<?> type) {
      return AnnotationSupport.isAnnotated(type, LitSuite.class)
          && !Modifier.isAbstract(type.getModifiers());
    }

    @Override
    public UniqueId id(UniqueId engine) {
      return engine.append(SEGMENT, type.getName());
    }

    @Override
    public List<Path> paths() {
      return declaration().paths();
    }

    @Override
    public RunOptions options(JUnitSettings settings) throws Exception {
      return declaration().options(settings, type, null);
    }

    private Declaration declaration() {
      LitSuite suite = AnnotationSupport.findAnnotation(type, LitSuite.class).orElseThrow();
      return Declaration.of(suite.value(), suite.params(), suite.features(), suite.tools());
    }
  }

  /** The folder of a config, for the files and directories that are selected below it. */
  record Home(Path folder) implements Origin {
    static final String SEGMENT = "path";

    static Home of(Path absolute) {
      for (Path folder = absolute; folder != null; folder = folder.getParent()) {
        if (Folder.CONFIGS.suite(folder) != null) {
          return new Home(folder);
        }
      }
      return new Home(Files.isDirectory(absolute) ? absolute : absolute.resolveSibling(""));
    }

    @Override
    public UniqueId id(UniqueId engine) {
      return engine.append(SEGMENT, folder.toString());
    }

    @Override
    public List<Path> paths() {
      return List.of(folder);
    }

    @Override
    public RunOptions options(JUnitSettings settings) {
      return settings.newOptions();
    }
  }
}
