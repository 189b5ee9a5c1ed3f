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
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What the commands did under one toolchain, kept in a file to stand in for it. */
public final class Snapshot {
  private static final String KIND = KeptFile.SNAPSHOT.noun();
  private static final String VERSION_FIELD = KeptFile.SNAPSHOT.versionField();
  private static final int VERSION = 2;

  private record Stored(int jlitSnapshot, Map<String, StoredTranscript> tests) {
    Stored {
      required(tests, "tests").values().forEach(test -> required(test, "tests"));
    }
  }

  /** {@code fromFormat1} is absent unless the test was kept from a file of that format. */
  private record StoredTranscript(
      String whyCutShort, @Nullable Boolean fromFormat1, Map<String, Observation> commands) {
    StoredTranscript {
      required(whyCutShort, "whyCutShort");
      required(commands, "commands").values().forEach(each -> required(each, "commands"));
    }
  }

  record Stored1(Map<String, StoredTranscript1> tests) {
    Stored1 {
      required(tests, "tests").values().forEach(test -> required(test, "tests"));
    }
  }

  record StoredTranscript1(String whyCutShort, Map<String, Format1.Command> commands) {
    StoredTranscript1 {
      required(whyCutShort, "whyCutShort");
      required(commands, "commands").values().forEach(each -> required(each, "commands"));
    }

    StoredTranscript upgraded() {
      Map<String, Observation> observed = new LinkedHashMap<>();
      commands.forEach((name, command) -> observed.put(name, command.observation()));
      return new StoredTranscript(whyCutShort, true, observed);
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
    Map<String, StoredTranscript> stored = new LinkedHashMap<>();
    if (json.get(VERSION_FIELD).getAsInt() == 1) {
      JsonFiles.bind(file, KIND, json, Stored1.class)
          .tests()
          .forEach((name, test) -> stored.put(name, test.upgraded()));
    } else {
      stored.putAll(JsonFiles.bind(file, KIND, json, Stored.class).tests());
    }
    stored.forEach(
        (name, test) ->
            tests.put(
                name,
                Transcript.of(
                    name,
                    test.whyCutShort(),
                    test.commands(),
                    Boolean.TRUE.equals(test.fromFormat1()))));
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
        (name, test) -> {
          Map<String, Observation> commands = new LinkedHashMap<>();
          test.commands().forEach((command, seen) -> commands.put(command, seen.get()));
          stored.put(
              name,
              new StoredTranscript(test.whyCutShort(), test.fromFormat1() ? true : null, commands));
        });
    Gson pretty = JsonFiles.GSON.newBuilder().setPrettyPrinting().create();
    AtomicFile.write(
        file,
        out -> {
          pretty.toJson(new Stored(VERSION, stored), out);
          out.write('\n');
        });
  }

  /** How many commands it has, and what it leaves out of them. */
  public ToolchainDiff summary() {
    DifferenceCounter tally = new DifferenceCounter("", "");
    tests.values().forEach(test -> tally.compare(test, test));
    return tally.result();
  }

  /** Whether some of its tests were recorded by 0.2.0, which kept less. */
  public boolean hasFormat1() {
    return tests.values().stream().anyMatch(Transcript::fromFormat1);
  }

  SortedMap<String, Transcript> tests() {
    return tests;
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
