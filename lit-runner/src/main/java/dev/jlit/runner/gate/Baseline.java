package dev.jlit.runner.gate;

import static dev.jlit.runner.util.Fields.required;
import static java.util.stream.Collectors.joining;

import com.google.gson.FormattingStyle;
import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.stream.JsonWriter;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.TestId;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The results that a gate accepts.
 *
 * <p>This record and those inside it are the schema in {@code docs/ci.md}. Users commit these
 * files, so every later release must read them, and they hold nothing of the machine.
 */
public record Baseline(List<SuiteEntry> suites, List<Entry> tests) {
  /** What a file that does not exist yet is updated from. */
  public static final Baseline EMPTY = new Baseline(List.of(), List.of());

  private static final String KIND = "jlit baseline";
  private static final String VERSION_FIELD = "jlitBaseline";
  private static final int FORMAT = 1;

  public Baseline {
    required(suites, "suites");
    required(tests, "tests");
    Set<Key> keys = new HashSet<>();
    for (Entry entry : tests) {
      if (!keys.add(entry.key())) {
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
   * One test in one cell.
   *
   * @param cell the matrix's params, or null without one
   * @param passedLines how many RUN lines ran and passed
   * @param runLines every RUN line, if some failed; otherwise null
   */
  public record Entry(
      String suite,
      String path,
      @Nullable Map<String, String> cell,
      ResultCode result,
      Integer passedLines,
      @Nullable List<Line> runLines) {
    public Entry {
      required(suite, "suite");
      required(path, "path");
      required(cell == null ? Map.of() : cell, "cell");
      required(result, "result");
      required(passedLines, "passedLines");
      required(runLines == null ? List.of() : runLines, "runLines");
    }

    Key key() {
      return new Key(suite, path, cell == null ? Map.of() : cell);
    }
  }

  /** A RUN line, known by its text before substitution, which other edits leave alone. */
  public record Line(LineResult result, String run) {
    public Line {
      required(result, "result");
      required(run, "run");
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

  /** Writes JSON with one line for each test and each RUN line, for the sake of diffs. */
  public void writeTo(Writer out) throws IOException {
    Gson oneLine =
        JsonFiles.GSON
            .newBuilder()
            .setFormattingStyle(FormattingStyle.COMPACT.withSpaceAfterSeparators(true))
            .create();
    JsonWriter json = new JsonWriter(out);
    json.setIndent("  ");
    json.beginObject().name(VERSION_FIELD).value(FORMAT).name("suites").beginArray();
    for (SuiteEntry suite : suites) {
      json.jsonValue(oneLine.toJson(suite));
    }
    json.endArray().name("tests").beginArray();
    for (Entry entry : tests) {
      if (entry.runLines() == null) {
        json.jsonValue(oneLine.toJson(entry));
        continue;
      }
      JsonObject fields = oneLine.toJsonTree(entry).getAsJsonObject();
      fields.remove("runLines");
      json.beginObject();
      for (Map.Entry<String, JsonElement> field : fields.entrySet()) {
        json.name(field.getKey()).jsonValue(oneLine.toJson(field.getValue()));
      }
      json.name("runLines").beginArray();
      for (Line line : entry.runLines()) {
        json.jsonValue(oneLine.toJson(line));
      }
      json.endArray().endObject();
    }
    json.endArray().endObject().flush();
    out.write('\n');
  }
}
