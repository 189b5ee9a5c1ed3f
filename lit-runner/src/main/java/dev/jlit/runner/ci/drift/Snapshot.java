package dev.jlit.runner.ci.drift;

import static dev.jlit.runner.util.Fields.required;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import dev.jlit.runner.ci.baseline.KeptFile;
import dev.jlit.runner.ci.store.JsonFiles;
import dev.jlit.runner.result.ToolchainDiff;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.AtomicFile;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;

/** What the commands did under one toolchain, kept in a file to stand in for it. */
public final class Snapshot {
  private static final String KIND = KeptFile.SNAPSHOT.noun();
  private static final String VERSION_FIELD = KeptFile.SNAPSHOT.versionField();
  private static final int VERSION = 1;

  private record Stored(int jlitSnapshot, Map<String, StoredTranscript> tests) {
    Stored {
      required(tests, "tests").values().forEach(test -> required(test, "tests"));
    }
  }

  private record StoredTranscript(String whyCutShort, Map<String, Observation> commands) {
    StoredTranscript {
      required(whyCutShort, "whyCutShort");
      required(commands, "commands").values().forEach(each -> required(each, "commands"));
    }
  }

  private final SortedMap<String, Transcript> tests;

  Snapshot(SortedMap<String, Transcript> tests) {
    this.tests = tests;
  }

  /** Refuses a file that is not wholly a snapshot of a format that this release knows. */
  public static Snapshot read(Path file) {
    JsonObject json = JsonFiles.parse(file, KIND);
    JsonFiles.requireVersion(file, KIND, json.get(VERSION_FIELD), VERSION);
    SortedMap<String, Transcript> tests = new TreeMap<>();
    JsonFiles.bind(file, KIND, json, Stored.class)
        .tests()
        .forEach(
            (name, test) ->
                tests.put(
                    name, new Transcript(name, test.whyCutShort(), test.commands(), Map.of())));
    return new Snapshot(tests);
  }

  /** Refuses to replace a file that is no snapshot. */
  public static void requireReplaceable(Path file) {
    AtomicFile.requireWritable(file);
    if (file.toFile().length() > 0) {
      try {
        JsonObject top = JsonFiles.parseWithout(file, KIND, Set.of("tests"));
        JsonFiles.requireVersion(file, KIND, top.get(VERSION_FIELD), VERSION);
      } catch (JlitException e) {
        throw new JlitException("will not replace it: " + e.getMessage(), e);
      }
    }
  }

  /** Writes the file, and keeps those of its tests that this run left out. */
  public void update(Path file, Predicate<String> isLeftOut) {
    AtomicFile.inTurn(
        file,
        () -> {
          boolean isFirst = file.toFile().length() == 0;
          (isFirst ? this : read(file).filter(isLeftOut).plus(this)).write(file);
          return file;
        });
  }

  private void write(Path file) {
    Map<String, StoredTranscript> stored = new LinkedHashMap<>();
    tests.forEach(
        (name, test) ->
            stored.put(name, new StoredTranscript(test.whyCutShort(), test.commands())));
    Gson pretty = JsonFiles.GSON.newBuilder().setPrettyPrinting().create();
    AtomicFile.write(
        file,
        out -> {
          pretty.toJson(new Stored(VERSION, stored), out);
          out.write('\n');
        });
  }

  /** Compares the tests of one name. The commands of a test that only one side has differ. */
  public ToolchainDiff compareWith(Snapshot now, String ownName) {
    DifferenceCounter tally = new DifferenceCounter(ownName, "this run");
    Set<String> names = new TreeSet<>(tests.keySet());
    names.addAll(now.tests.keySet());
    for (String name : names) {
      Transcript none = new Transcript(name, "", Map.of(), Map.of());
      tally.compare(tests.getOrDefault(name, none), now.tests.getOrDefault(name, none));
    }
    return tally.result();
  }

  /** Only the tests with such a name. */
  public Snapshot filter(Predicate<String> isKept) {
    SortedMap<String, Transcript> kept = new TreeMap<>(tests);
    kept.keySet().removeIf(isKept.negate());
    return new Snapshot(kept);
  }

  /** The tests of both; {@code newer} wins. */
  private Snapshot plus(Snapshot newer) {
    SortedMap<String, Transcript> all = new TreeMap<>(tests);
    all.putAll(newer.tests);
    return new Snapshot(all);
  }

  /** How many tests it has. */
  public int size() {
    return tests.size();
  }
}
