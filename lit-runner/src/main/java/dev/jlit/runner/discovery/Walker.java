package dev.jlit.runner.discovery;

import dev.jlit.runner.config.ConfigFiles;
import dev.jlit.runner.config.ConfigOptions;
import dev.jlit.runner.config.FolderSettings;
import dev.jlit.runner.config.FolderSettings.Root;
import dev.jlit.runner.config.FolderSettings.Selection;
import dev.jlit.runner.config.TestFormat;
import dev.jlit.runner.config.tools.Probes;
import dev.jlit.runner.discovery.Suites.Place;
import dev.jlit.runner.gtest.Shards;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.support.Message;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Walks from an input down through folders and nested suites. */
final class Walker {

  private final ConfigOptions options;
  private final Suites suites;
  private final Findings findings;
  private final Consumer<Message> messages;
  private final FileChooser chooser;
  private final Shards shards;
  private final LoopGuard loops = new LoopGuard();

  Walker(
      ConfigOptions options,
      Suites suites,
      Probes probes,
      Findings findings,
      Consumer<Message> messages) {
    this.options = options;
    this.suites = suites;
    this.findings = findings;
    this.messages = messages;
    chooser = new FileChooser(new ConfigFiles(options.configPrefix()));
    shards = new Shards(probes, messages);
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
      messages.accept(Message.warning("input '" + input + "' contained no tests" + reason));
    }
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
    String objection =
        chooser.objectionToNamed(file.source().getFileName().toString(), settings.selection());
    if (objection == null) {
      findings.add(file.root(), settings, file.path());
    }
    return objection == null ? "" : ": " + objection;
  }

  private void walk(Place folder) {
    Path source = folder.source();
    if (!loops.enter(source)) {
      return;
    }
    int before = findings.size();
    FolderSettings settings = suites.settings(folder);
    Selection selection = settings.selection();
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
      Place folder, FolderSettings settings, Selection selection) {
    File directory = folder.source().toFile();
    String[] names = directory.list();
    if (names == null) {
      throw new JlitException(directory + ": this folder cannot be read");
    }
    Arrays.sort(names);
    List<String> subFolders = new ArrayList<>();
    for (String name : names) {
      File entry = new File(directory, name);
      if (!entry.isDirectory()) {
        if (chooser.isTest(entry, selection)) {
          findings.add(folder.root(), settings, folder.child(name).path());
        }
      } else if (selection.enters(name)) {
        subFolders.add(name);
      }
    }
    if (selection.format() instanceof TestFormat.GoogleTest format) {
      for (String shard : shards.list(folder.source(), format, settings)) {
        findings.add(folder.root(), settings, folder.child(shard).path());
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
