package dev.jlit.runner.suite.discovery;

import dev.jlit.runner.os.process.Probes;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.suite.config.ConfigFiles;
import dev.jlit.runner.suite.config.Defaults;
import dev.jlit.runner.suite.config.FolderSettings;
import dev.jlit.runner.suite.config.FolderSettings.Root;
import dev.jlit.runner.suite.config.toml.TomlConfigs;
import dev.jlit.runner.suite.python.PythonConfigs;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.support.Message;
import dev.jlit.runner.util.IoErrors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Loads each suite and each local config once. */
final class Suites implements AutoCloseable {
  /** A file or folder in a suite. The suite's root has the path "". */
  record Place(Root root, String path) {
    Place child(String name) {
      return new Place(root, path.isEmpty() ? name : path + "/" + name);
    }

    Place parent() {
      return new Place(root, path.substring(0, Math.max(0, path.lastIndexOf('/'))));
    }

    Path source() {
      return root.sourceRoot().resolve(path);
    }
  }

  private final RunOptions options;
  private final ConfigFiles files;
  private final Consumer<Message> messages;
  private final ProcessScope scope;
  private final TomlConfigs toml;
  private final Map<Path, Root> roots = new HashMap<>();
  private final IdentityHashMap<Root, Map<String, FolderSettings>> folders =
      new IdentityHashMap<>();
  private @Nullable PythonConfigs python;

  Suites(RunOptions options, Probes probes, Consumer<Message> messages, ProcessScope scope) {
    this.options = options;
    this.messages = messages;
    this.scope = scope;
    files = new ConfigFiles(options.configPrefix());
    toml = new TomlConfigs(options, probes, messages);
  }

  /** The place of an absolute path in the nearest suite above it, if there is one. */
  @Nullable Place enclosing(Path path) {
    Root root = at(path);
    if (root != null) {
      return new Place(root, "");
    }
    Path parent = path.getParent();
    Place above = parent == null ? null : enclosing(parent);
    return above == null ? null : above.child(path.getFileName().toString());
  }

  /** The suite whose config is in this very folder. */
  @Nullable Root at(Path folder) {
    Path file = files.suite(folder);
    if (file == null) {
      return null;
    }
    Path realFolder = realPath(folder);
    Root root = roots.get(realFolder);
    if (root == null) {
      boolean isToml = file.toString().endsWith(".toml");
      root =
          isToml
              ? toml.loadSuite(realFolder.resolve(file.getFileName()))
              : python(file).loadSuite(file);
      roots.put(realFolder, root);
    }
    return root;
  }

  /** The suite of a real folder that has no config above it. */
  Root implicit(Path folder) {
    return roots.computeIfAbsent(folder, toml::implicitSuite);
  }

  /** The settings in a folder, with every local config down to it. */
  FolderSettings settings(Place folder) {
    Map<String, FolderSettings> known = folders.get(folder.root());
    if (known == null) {
      known = new HashMap<>();
      folders.put(folder.root(), known);
    }
    FolderSettings settings = known.get(folder.path());
    if (settings == null) {
      FolderSettings above =
          folder.path().isEmpty() ? folder.root().settings() : settings(folder.parent());
      settings = above.enter(folder.source());
      known.put(folder.path(), settings);
    }
    return settings;
  }

  /** Those of the user's params that no loaded config reads. A Python config may read any. */
  Set<String> unreadParams() {
    Set<String> unread = new TreeSet<>(python == null ? options.params().keySet() : Set.of());
    unread.removeAll(toml.params());
    unread.remove(Defaults.OUTPUT_LIMIT);
    return unread;
  }

  /** Ends the loading. If Python is still needed, it is the caller's to close. */
  @Nullable PythonConfigs handOverPython() {
    PythonConfigs needed = python != null && python.stayIfNeeded() ? python : null;
    python = needed == null ? python : null;
    return needed;
  }

  static Path realPath(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      throw new JlitException(path + ": " + IoErrors.describe(e), e);
    }
  }

  @Override
  public void close() {
    if (python != null) {
      python.close();
    }
  }

  private PythonConfigs python(Path file) {
    if (python == null) {
      python = new PythonConfigs(file, options, messages, scope);
    }
    return python;
  }
}
