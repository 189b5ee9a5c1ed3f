package dev.jlit.runner.engine.schedule;

import dev.jlit.runner.suite.config.TestPaths;
import dev.jlit.runner.util.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/** Removes what earlier runs left under {@code %t*}, which could make a test pass. Thread-safe. */
final class StaleOutputs {
  /**
   * Listing a folder for each of its tests would be quadratic. So a listing is reused for this many
   * times as long as it took to make: next to no time for most folders, a moment for a huge one.
   */
  private static final int REUSE_FACTOR = 50;

  private record Listing(NavigableSet<String> names, long expiry) {}

  private final Map<Path, Listing> listings = new ConcurrentHashMap<>();

  /** Leaves the test's output folder empty of its files, and makes that and its working folder. */
  void clear(TestPaths paths) throws IOException {
    Path folder = paths.outputFolder();
    if (!folder.startsWith(paths.workingFolder()) && !Files.isDirectory(paths.workingFolder())) {
      Files.createDirectories(paths.workingFolder());
    }
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
      return;
    }
    Listing listing = listings.get(folder);
    if (listing == null || System.nanoTime() - listing.expiry() > 0) {
      listing = list(folder);
      listings.put(folder, listing);
    }
    String prefix = String.valueOf(paths.temporary().getFileName());
    for (String name : listing.names().subSet(prefix, prefix + Character.MAX_VALUE)) {
      if (paths.ownsTemporary(name)) {
        FileTrees.delete(folder.resolve(name));
      }
    }
  }

  /** Call after waiting for another run, which has just written the very files in question. */
  void forgetListings() {
    listings.clear();
  }

  private static Listing list(Path folder) throws IOException {
    long start = System.nanoTime();
    NavigableSet<String> names = new TreeSet<>(FileTrees.names(folder));
    long end = System.nanoTime();
    return new Listing(names, end + (end - start) * REUSE_FACTOR);
  }
}
