package dev.jlit.runner.ci.drift;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;

/** Keeps what a test's files held before later commands changed or removed them. Thread-safe. */
final class FileVersions {
  private final Function<Path, Observation> reader;
  private final ObservationStore store;
  private final Map<Path, List<Supplier<Observation>>> versions = new TreeMap<>();

  FileVersions(Function<Path, Observation> reader, ObservationStore store) {
    this.reader = reader;
    this.store = store;
  }

  /** Goes by the contents, since two writes may get the same time. */
  synchronized void note(Path file) {
    Observation now = reader.apply(file);
    List<Supplier<Observation>> earlier =
        versions.computeIfAbsent(file, fresh -> new ArrayList<>());
    if (earlier.isEmpty() || !earlier.get(earlier.size() - 1).get().equals(now)) {
      earlier.add(store.put(now));
    }
  }

  /** Adds each version but the one that a file has now. */
  synchronized Observation addReplacedTo(Observation left) {
    Map<String, List<String>> files = new TreeMap<>(left.files());
    Map<String, Binary> binaries = new TreeMap<>(left.binaries());
    String gap = left.gap();
    List.copyOf(versions.keySet()).forEach(this::note);
    for (List<Supplier<Observation>> ofFile : versions.values()) {
      for (int number = 1; number < ofFile.size(); number++) {
        Observation version = ofFile.get(number - 1).get();
        String suffix = ", version " + number;
        version.files().forEach((name, lines) -> files.put(name + suffix, lines));
        version.binaries().forEach((name, binary) -> binaries.put(name + suffix, binary));
        gap = gap.isEmpty() ? version.gap() : gap;
      }
    }
    return new Observation(
        left.ending(), left.jobs(), left.lines(), left.functions(), files, binaries, gap);
  }
}
