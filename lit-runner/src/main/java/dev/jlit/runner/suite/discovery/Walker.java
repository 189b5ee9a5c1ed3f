package dev.jlit.runner.suite.discovery;

import dev.jlit.runner.os.process.Probes;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.suite.config.ConfigFiles;
import dev.jlit.runner.suite.config.FolderSettings;
import dev.jlit.runner.suite.config.FolderSettings.Root;
import dev.jlit.runner.suite.config.FolderSettings.TestFiles;
import dev.jlit.runner.suite.config.ListedTest;
import dev.jlit.runner.suite.config.TestFormat;
import dev.jlit.runner.suite.discovery.Suites.Place;
import dev.jlit.runner.suite.format.FileChooser;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.support.Message;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Walks from an input down through folders and nested suites. */
final class Walker {

  private final RunOptions options;
  private final Suites suites;
  private final FoundTests findings;
  private final List<Message> emptyTargets = new ArrayList<>();
  private final Consumer<Message> messages;
  private final Probes probes;
  private final LoopGuard loops = new LoopGuard();

  Walker(
      RunOptions options,
      Suites suites,
      Probes probes,
      FoundTests findings,
      Consumer<Message> messages) {
    this.options = options;
    this.suites = suites;
    this.findings = findings;
    this.messages = messages;
    this.probes = probes;
  }

  void addInput(Path input) {
    Path path = options.folder().resolve(input).normalize();
    Place place = locate(path);
    // A path under a build's site config may stand for one in the source tree.
    if (!exists(path) && (place == null || !exists(place.source()))) {
      throw new JlitException(input + ": no such file or folder");
    }
    int before = findings.size();
    String reason = "";
    if (place == null) {
      reason =
          ": there is no "
              + options.configPrefix()
              + ".toml or "
              + options.configPrefix()
              + ".cfg.py above it";
    } else if (Files.isDirectory(place.source())) {
      loops.startBelow(place.root().sourceRoot(), place.source());
      walk(place);
    } else if (exists(place.source())) {
      reason = addFile(place);
    }
    if (findings.size() == before) {
      Message warning = Message.warning("input '" + input + "' contained no tests" + reason);
      emptyTargets.add(warning);
      messages.accept(warning);
    }
  }

  List<Message> emptyTargets() {
    return List.copyOf(emptyTargets);
  }

  private @Nullable Place locate(Path path) {
    Place place = suites.enclosing(path);
    if (place != null || !Files.exists(path)) {
      return place;
    }
    // A link into a suite must not run that suite's tests without their config.
    Path real = Suites.realPath(path);
    place = suites.enclosing(real);
    if (place != null || !options.configPrefix().equals("lit")) {
      return place;
    }
    if (Files.isDirectory(real)) {
      return new Place(suites.implicit(real), "");
    }
    Root root = suites.implicit(Suites.realPath(path.resolveSibling("")));
    return new Place(root, path.getFileName().toString());
  }

  /** Adds a file that was named directly, or gives the end of a sentence on why not. */
  private String addFile(Place file) {
    FolderSettings settings = suites.settings(file.parent());
    TestFormat format = settings.testFiles().format();
    String name = file.source().getFileName().toString();
    String objection = format == null ? null : format.objectionTo(name, settings.testFiles());
    if (objection != null) {
      return ": " + objection;
    }
    for (ListedTest test :
        format == null ? List.of(new ListedTest(file.path())) : format.testsOfFile(file.path())) {
      findings.add(file.root(), settings, test);
    }
    return ": its test format finds none in it";
  }

  private void walk(Place folder) {
    Path source = folder.source();
    if (!loops.enter(source)) {
      return;
    }
    int before = findings.size();
    FolderSettings settings = suites.settings(folder);
    TestFiles selection = settings.testFiles();
    if (selection.standalone()) {
      if (!selection.excludes().isEmpty() || !List.of().equals(selection.suffixes())) {
        messages.accept(
            Message.warning(
                source + ": standalone_tests is set, so suffixes and excludes have no effect"));
      }
    } else {
      for (String name : addTestsAndListFolders(folder, settings, selection)) {
        descend(folder.child(name));
      }
    }
    if (loops.leaveAndWasRepeat()) {
      findings.truncate(before);
    }
  }

  private List<String> addTestsAndListFolders(
      Place folder, FolderSettings settings, TestFiles selection) {
    File directory = folder.source().toFile();
    List<String> subFolders = new ArrayList<>();
    List<File> files = new ArrayList<>();
    for (String name : FileChooser.namesIn(directory)) {
      File entry = new File(directory, name);
      if (!entry.isDirectory()) {
        files.add(entry);
      } else if (selection.enters(name)) {
        subFolders.add(name);
      }
    }
    TestFormat format = selection.format();
    if (format != null) {
      ConfigFiles configs = new ConfigFiles(options.configPrefix());
      for (ListedTest test :
          format.list(
              new TestFormat.Listing(
                  folder.source(), folder.path(), files, settings, configs, probes, messages))) {
        findings.add(folder.root(), settings, test);
      }
    }
    return subFolders;
  }

  @SuppressWarnings("ReferenceEquality") // Each suite is loaded once.
  private void descend(Place folder) {
    Root nested = suites.at(folder.root().execRoot().resolve(folder.path()));
    if (nested == null) {
      nested = suites.at(folder.source());
    }
    if (nested == null) {
      walk(folder);
    } else if (nested != folder.root() && Files.isDirectory(nested.sourceRoot())) {
      int before = findings.size();
      boolean entered = loops.enterSuite(nested);
      if (entered) {
        walk(new Place(nested, ""));
        loops.leaveSuite();
      }
      if (entered && findings.size() == before) {
        messages.accept(Message.warning("test suite '" + nested.name() + "' contained no tests"));
      }
    }
  }

  private static boolean exists(Path path) {
    return Files.exists(path, LinkOption.NOFOLLOW_LINKS);
  }
}
