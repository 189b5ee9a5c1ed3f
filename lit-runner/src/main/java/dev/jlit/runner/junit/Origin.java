package dev.jlit.runner.junit;

import dev.jlit.runner.command.ToolCommand;
import dev.jlit.runner.run.RunOptions;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.platform.commons.support.ReflectionSupport;
import org.junit.platform.engine.UniqueId;

/** Where a unique id says that its tests come from. Its first segment is enough to find them. */
sealed interface Origin {
  UniqueId id(UniqueId engine);

  /** The paths that hold all its tests. */
  List<Path> paths();

  RunOptions options(Parameters parameters) throws Exception;

  /** A class with {@link LitSuite}. */
  record Marked(Class<?> type) implements Origin {
    static final String SEGMENT = "class";

    static boolean isMarked(Class<?> type) {
      return type.isAnnotationPresent(LitSuite.class) && !Modifier.isAbstract(type.getModifiers());
    }

    @Override
    public UniqueId id(UniqueId engine) {
      return engine.append(SEGMENT, type.getName());
    }

    @Override
    public List<Path> paths() {
      return Stream.of(type.getAnnotation(LitSuite.class).value()).map(Path::of).toList();
    }

    @Override
    public RunOptions options(Parameters parameters) throws Exception {
      LitSuite suite = type.getAnnotation(LitSuite.class);
      RunOptions options = parameters.newOptions();
      for (String param : suite.params()) {
        String[] parts = param.split("=", 2);
        options.param(parts[0], parts.length > 1 ? parts[1] : "");
      }
      for (String feature : suite.features()) {
        options.feature(feature);
      }
      for (String tool : suite.tools()) {
        options.tool(ToolCommand.find(tool));
      }
      if (LitSetup.class.isAssignableFrom(type)) {
        ((LitSetup) ReflectionSupport.newInstance(type)).configure(options);
      }
      return parameters.applyTo(options);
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
    public RunOptions options(Parameters parameters) {
      return parameters.applyTo(parameters.newOptions());
    }
  }
}
