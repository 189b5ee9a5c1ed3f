package dev.jlit.runner.suite.config.toml;

import dev.jlit.runner.os.process.Probes;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.suite.config.Config;
import dev.jlit.runner.suite.config.ConfigFiles;
import dev.jlit.runner.suite.config.FolderSettings;
import dev.jlit.runner.suite.config.ListedTest;
import dev.jlit.runner.suite.config.ScriptSettings;
import dev.jlit.runner.suite.config.Suite;
import dev.jlit.runner.suite.config.TestFormat;
import dev.jlit.runner.suite.format.ShellFormat;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.support.Message;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Loads the suites of one discovery that have a {@code lit.toml}, or no config. */
public final class TomlConfigs {
  private final RunOptions options;
  private final ConfigFiles files;
  private final Probes probes;
  private final Consumer<Message> messages;
  private final Set<String> said = new HashSet<>();
  private final Set<String> params = new HashSet<>();

  public TomlConfigs(RunOptions options, Probes probes, Consumer<Message> messages) {
    this.options = options;
    this.probes = probes;
    this.messages = messages;
    files = new ConfigFiles(options.configPrefix());
  }

  /** Loads a suite's config, whose path is free of symlinks. */
  public FolderSettings.Root loadSuite(Path file) {
    Section toml = TomlReader.read(file);
    Schema.check(toml, /* local= */ false);
    return root(toml, Config.Origin.TOML);
  }

  /**
   * The suite of a folder without a config: as if it had only an optional {@code [tools.clang]}.
   */
  public FolderSettings.Root implicitSuite(Path folder) {
    Path file = folder.resolve(files.prefix() + ".toml");
    Section toml = only(file, "tools", only(file, "clang", only(file, "optional", true)));
    return root(toml, Config.Origin.NONE);
  }

  /** What an empty {@code lit.toml} would give. No file is read, and no program is started. */
  public static Config blank(Path folder, RunOptions options) {
    try (Probes none = new Probes(new ProcessScope())) {
      Section empty = new Section(folder.resolve("lit.toml"), Map.of());
      TomlConfigs configs = new TomlConfigs(options, none, message -> {});
      return configs.root(empty, Config.Origin.NONE).settings().config();
    }
  }

  /** The params that the files loaded so far read. */
  public Set<String> params() {
    return Set.copyOf(params);
  }

  /** The feature that names this machine's system, such as {@code system-linux}. */
  public static String systemFeature() {
    String system = System.getProperty("os.name", "").toLowerCase(Locale.ROOT).split(" ", -1)[0];
    return "system-" + (system.equals("mac") ? "darwin" : system);
  }

  /** Throws {@link JlitException} unless the text, meant for that file, is a well-formed config. */
  public static void check(Path file, String text, boolean local) {
    Schema.check(TomlReader.parse(file, text), local);
  }

  private static Section only(Path file, String key, Object value) {
    return new Section(file, Map.of(key, new Section.Entry(value, 0)));
  }

  private FolderSettings.Root root(Section toml, Config.Origin origin) {
    Path folder = toml.folder();
    Layers layers = new Layers(List.of(toml));
    Path execRoot = folder;
    if (toml.has("exec_root")) {
      String written = new Params(layers, folder, options).expand(toml.string("exec_root"));
      execRoot = folder.resolve(written).normalize();
    }
    Path folderName = folder.getFileName();
    String name =
        toml.has("name")
            ? toml.string("name")
            : (folderName == null ? folder : folderName).toString();
    return new FolderSettings.Root(name, folder, execRoot, new Settings(layers, origin));
  }

  private void sayOnce(Message message) {
    if (said.add(message.text())) {
      messages.accept(message);
    }
  }

  private final class Settings implements FolderSettings {
    private final Layers layers;
    private final Config.Origin origin;
    private final TestFormat format;

    Settings(Layers layers, Config.Origin origin) {
      this.layers = layers;
      this.origin = origin;
      params.addAll(Params.namesIn(layers));
      format =
          new ShellFormat(
              new ScriptSettings(layers.flag("external_shell", false), List.of(), List.of()));
    }

    @Override
    public TestFiles testFiles() {
      List<String> excludes = layers.strings("excludes");
      return new TestFiles(
          format,
          layers.strings("suffixes"),
          excludes == null ? List.of("Inputs") : excludes,
          false);
    }

    @Override
    public FolderSettings enter(Path folder) {
      Path local = files.localToml(folder);
      if (local != null) {
        Section toml = TomlReader.read(local);
        Schema.check(toml, /* local= */ true);
        return new Settings(layers.with(toml), origin);
      }
      Path python = files.localPython(folder);
      if (python != null) {
        throw new JlitException(
            python
                + ": a Python local config needs a Python config above it, but this suite has "
                + (origin == Config.Origin.TOML ? layers.suite().file() : "none")
                + "; write it as "
                + files.prefix()
                + ".local.toml");
      }
      return this;
    }

    @Override
    public Config config() {
      return new Resolver(layers, options, probes, TomlConfigs.this::sayOnce)
          .resolve(origin, format);
    }

    /** The file that sets {@code max_parallel} names the group. */
    @Override
    public List<@Nullable String> parallelismGroups(Suite suite, List<ListedTest> tests) {
      Section owner = layers.owner("max_parallel");
      return Collections.nCopies(tests.size(), owner == null ? null : owner.file().toString());
    }

    @Override
    public Map<String, Integer> parallelismLimits() {
      Section owner = layers.owner("max_parallel");
      return owner == null
          ? Map.of()
          : Map.of(owner.file().toString(), owner.count("max_parallel"));
    }
  }
}
