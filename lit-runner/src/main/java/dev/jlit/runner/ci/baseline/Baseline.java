package dev.jlit.runner.ci.baseline;

import static dev.jlit.runner.util.Fields.required;
import static java.util.stream.Collectors.joining;

import com.google.gson.FormattingStyle;
import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.annotations.SerializedName;
import com.google.gson.stream.JsonWriter;
import dev.jlit.runner.ci.store.JsonFiles;
import dev.jlit.runner.ci.store.LineResult;
import dev.jlit.runner.result.FailureFacts;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.TestId;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The results that a gate accepts.
 *
 * <p>This record and those inside it are the schema in {@code docs/formats.md}. Users commit these
 * files, so every later release must read them, and they hold nothing of the machine.
 *
 * @param toolchains null in format 1
 */
public record Baseline(
    @SerializedName(Baseline.VERSION_FIELD) int format,
    List<SuiteEntry> suites,
    @Nullable List<Toolchain> toolchains,
    List<Entry> tests) {
  static final int FORMAT = 3;

  /** What a file that does not exist yet is updated from. */
  public static final Baseline EMPTY = new Baseline(FORMAT, List.of(), List.of(), List.of());

  private static final String KIND = "jlit baseline";
  static final String VERSION_FIELD = "jlitBaseline";

  public Baseline {
    required(suites, "suites");
    required(toolchains == null ? List.of() : toolchains, "toolchains");
    required(tests, "tests");
    Set<List<Object>> keys = new HashSet<>();
    for (Entry entry : tests) {
      if (!keys.add(List.of(entry.key(), Optional.ofNullable(entry.owner())))) {
        throw new IllegalArgumentException(entry.key().name() + " is listed twice");
      }
    }
  }

  /**
   * Where a suite lies among the others, which tells a deleted suite from one that was not asked
   * for.
   *
   * @param folder relative to the folder that holds all the suites; null if not known
   */
  public record SuiteEntry(String name, @Nullable String folder) {
    public SuiteEntry {
      required(name, "name");
    }
  }

  /**
   * The tools with which a suite's entries of one cell were last written.
   *
   * @param tools the version of each, by its name
   */
  public record Toolchain(
      String suite, @Nullable Map<String, String> cell, Map<String, String> tools) {
    public Toolchain {
      required(suite, "suite");
      required(cell == null ? Map.of() : cell, "cell");
      required(tools, "tools");
    }

    Key key() {
      return new Key(suite, "", cell == null ? Map.of() : cell);
    }
  }

  /**
   * One test in one cell.
   *
   * @param cell the matrix's params, or null without one
   * @param owner the JUnit class or method whose entry it is; null if it serves every run
   * @param passedLines how many RUN lines ran and passed
   * @param failure the facts of a failure that lies with no RUN line
   * @param how the same in an entry that format 2 wrote
   * @param runLines every RUN line, if some failed; otherwise null
   */
  public record Entry(
      String suite,
      String path,
      @Nullable Map<String, String> cell,
      @Nullable String owner,
      ResultCode result,
      Integer passedLines,
      @Nullable FailureFacts failure,
      @Nullable List<String> how,
      @Nullable List<Line> runLines) {
    public Entry {
      required(suite, "suite");
      required(path, "path");
      required(cell == null ? Map.of() : cell, "cell");
      required(result, "result");
      required(passedLines, "passedLines");
      required(how == null ? List.of() : how, "how");
      required(runLines == null ? List.of() : runLines, "runLines");
    }

    Key key() {
      return new Key(suite, path, cell == null ? Map.of() : cell);
    }

    List<Line> lines() {
      return runLines == null ? List.of() : runLines;
    }

    /** Whether it is a failure of which format 1 did not say how it fails. */
    boolean isVague() {
      return GateRules.failed(result) && failures().isEmpty() && !isWorded();
    }

    /** Whether it is a failure that is known only by the sentences of format 2. */
    boolean isWorded() {
      return how != null || lines().stream().anyMatch(line -> line.how() != null);
    }

    List<FailureFacts> failures() {
      return Stream.concat(
              Stream.ofNullable(failure),
              lines().stream().flatMap(line -> Stream.ofNullable(line.failure())))
          .toList();
    }
  }

  /**
   * A RUN line, known by its text before substitution, which other edits leave alone.
   *
   * @param how the facts of its failure, in an entry that format 2 wrote
   */
  public record Line(
      LineResult result, String run, @Nullable FailureFacts failure, @Nullable List<String> how) {
    public Line {
      required(result, "result");
      required(run, "run");
      required(how == null ? List.of() : how, "how");
    }
  }

  record Key(String suite, String path, Map<String, String> cell) {
    String name() {
      String params =
          new TreeMap<>(cell)
              .entrySet().stream()
                  .map(param -> param.getKey() + "=" + param.getValue())
                  .collect(joining(","));
      return new TestId(suite, path, params).fullName();
    }
  }

  /** Throws {@code JlitException} if the file is missing, damaged or of a newer format. */
  public static Baseline read(Path file) {
    JsonObject json = JsonFiles.parse(file, KIND);
    JsonFiles.requireVersion(file, KIND, json.get(VERSION_FIELD), FORMAT);
    return JsonFiles.bind(file, KIND, json, Baseline.class);
  }

  Baseline only(Predicate<Entry> kept) {
    return new Baseline(format, suites, toolchains, tests.stream().filter(kept).toList());
  }

  List<Toolchain> knownToolchains() {
    return toolchains == null ? List.of() : toolchains;
  }

  /** Writes JSON with one line for each test, RUN line and fact, for the sake of diffs. */
  public void writeTo(Writer out) throws IOException {
    Gson oneLine =
        JsonFiles.GSON
            .newBuilder()
            .setFormattingStyle(FormattingStyle.COMPACT.withSpaceAfterSeparators(true))
            .create();
    JsonWriter json = new JsonWriter(out);
    json.setIndent("  ");
    write(oneLine.toJsonTree(this), oneLine, json);
    json.flush();
    out.write('\n');
  }

  /** Lists take a line for each item, and so do the objects that hold one. */
  private static void write(JsonElement value, Gson oneLine, JsonWriter json) throws IOException {
    if (value instanceof JsonArray items) {
      json.beginArray();
      for (JsonElement item : items) {
        write(item, oneLine, json);
      }
      json.endArray();
    } else if (value instanceof JsonObject fields && holdsList(fields)) {
      json.beginObject();
      for (Map.Entry<String, JsonElement> field : fields.entrySet()) {
        write(field.getValue(), oneLine, json.name(field.getKey()));
      }
      json.endObject();
    } else {
      json.jsonValue(oneLine.toJson(value));
    }
  }

  private static boolean holdsList(JsonObject fields) {
    return fields.asMap().values().stream()
        .anyMatch(
            field ->
                field.isJsonArray() || (field instanceof JsonObject inner && holdsList(inner)));
  }
}
