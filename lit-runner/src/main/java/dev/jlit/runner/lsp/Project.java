package dev.jlit.runner.lsp;

import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.lsp.FileConfig.Basis;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.os.process.TemporaryFolder;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.run.Target;
import dev.jlit.runner.suite.config.ConfigFiles;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.suite.config.TestPaths;
import dev.jlit.runner.suite.config.toml.TomlConfigs;
import dev.jlit.runner.suite.discovery.Discovered;
import dev.jlit.runner.suite.discovery.Discovery;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.support.Message;
import dev.jlit.runner.util.FileTrees;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.WorkspaceFoldersChangeEvent;
import org.jspecify.annotations.Nullable;

/**
 * The one way to the workspace's configs and tests. They are programs, even a {@code lit.toml} with
 * its probes, so this refuses until the editor has said that the user trusts them, and for anything
 * outside the workspace.
 */
final class Project {
  private final RunOptions options;
  private final Map<Path, Path> sites = new LinkedHashMap<>();
  private final Consumer<Message> log;
  private final Set<ProcessScope> evaluations = ConcurrentHashMap.newKeySet();
  private final TrustedFolders folders;
  private volatile boolean trusted;

  /** {@code sites} leads from a folder of tests to that of its site config. */
  Project(RunOptions options, Map<Path, Path> sites, Consumer<Message> log) {
    this.options = options;
    this.log = log;
    Path base = options.folder().toAbsolutePath();
    sites.forEach(
        (tests, build) ->
            this.sites.put(FileTrees.realPath(base.resolve(tests)), base.resolve(build)));
    folders = new TrustedFolders(this.sites.values(), new ConfigFiles(options.configPrefix()));
  }

  void learnWorkspace(InitializeParams hello) {
    folders.learn(hello, options.folder().toAbsolutePath());
  }

  void changeWorkspace(WorkspaceFoldersChangeEvent change) {
    folders.change(change.getAdded(), change.getRemoved());
    evaluations.forEach(ProcessScope::cancel);
  }

  boolean isTrusted() {
    return trusted;
  }

  /** Taking it back ends the configs that are being evaluated. */
  void trust(boolean value) {
    trusted = value;
    if (!value) {
      evaluations.forEach(ProcessScope::cancel);
    }
  }

  boolean isConfig(Path file) {
    return new ConfigFiles(options.configPrefix()).isConfig(String.valueOf(file.getFileName()));
  }

  FileConfig blankConfig(Path file) {
    return blankConfig(file, Basis.BLANK, Optional.empty());
  }

  /** Evaluates the file's configs if that is allowed, which may take long. */
  FileConfig configOf(Path file) {
    if (!trusted || !folders.contain(file) || !Files.isRegularFile(file)) {
      return blankConfig(file);
    }
    try {
      List<TestCase> tests = testsIn(file);
      if (tests.isEmpty()) {
        return blankConfig(file, Basis.NO_TEST, Optional.empty());
      }
      TestCase test = tests.get(0);
      // A format written in Python adds substitutions of its own as it runs.
      Basis basis = test.config().script() == null ? Basis.BLANK : Basis.SUITE;
      return new FileConfig(basis, test.config(), test.paths(), Optional.empty());
    } catch (JlitException e) {
      return blankConfig(file, Basis.BLANK, Optional.of(String.valueOf(e.getMessage())));
    }
  }

  List<TestCase> testsIn(Path path) {
    ProcessScope scope = new ProcessScope();
    evaluations.add(scope);
    List<String> errors = new CopyOnWriteArrayList<>();
    Consumer<Message> messages =
        log.andThen(
            message -> {
              if (message.level() == Message.Level.ERROR) {
                errors.add(message.text().strip());
              }
            });
    try {
      requireTrust(path);
      try (Discovered found = Discovery.discover(List.of(atSite(path)), options, messages, scope)) {
        return found.tests();
      }
    } catch (JlitException e) {
      errors.add(String.valueOf(e.getMessage()));
      throw new JlitException(String.join("\n", errors), e);
    } finally {
      evaluations.remove(scope);
    }
  }

  /** {@code lastLine} is that of a {@link Target}. */
  Session open(List<Path> paths, int lastLine, ProcessScope scope) {
    paths.forEach(this::requireTrust);
    List<Target> targets = paths.stream().map(path -> new Target(atSite(path), lastLine)).toList();
    return Session.open(targets, options, log, scope);
  }

  void requireTrust(Path path) {
    if (!trusted) {
      throw new JlitException("configs and tests are programs, so trust the workspace first");
    }
    if (!folders.contain(path)) {
      throw new JlitException(path + " is outside the workspace that you trust");
    }
    Optional<Path> config = folders.outsideConfigOf(atSite(path));
    if (config.isPresent()) {
      throw new JlitException(
          config.get() + " is outside the workspace that you trust; open its folder to use it");
    }
  }

  /** For what must outlive a run. The caller deletes it. */
  TemporaryFolder newTemporaryFolder() {
    return new TemporaryFolder(options.environment());
  }

  /** Null for what is no file here, such as an untitled buffer. */
  static @Nullable Path pathOf(String uri) {
    try {
      // Some editors leave characters in it that a strict parser refuses.
      URI parsed = new URI(uri.replace(" ", "%20").replace("[", "%5B").replace("]", "%5D"));
      return "file".equals(parsed.getScheme()) ? Path.of(URI.create(parsed.toASCIIString())) : null;
    } catch (URISyntaxException | IllegalArgumentException e) {
      return null;
    }
  }

  private Path atSite(Path path) {
    Path real = sites.isEmpty() ? path : FileTrees.realPath(path);
    return sites.entrySet().stream()
        .filter(site -> real.startsWith(site.getKey()))
        .max(Comparator.comparingInt(site -> site.getKey().getNameCount()))
        .map(site -> site.getValue().resolve(site.getKey().relativize(real)))
        .orElse(path);
  }

  private FileConfig blankConfig(Path file, Basis basis, Optional<String> fault) {
    Path folder = file.resolveSibling("");
    TestPaths paths = new TestPaths(file, folder, folder.resolve("Output"));
    return new FileConfig(basis, TomlConfigs.blank(folder, options), paths, fault);
  }
}
