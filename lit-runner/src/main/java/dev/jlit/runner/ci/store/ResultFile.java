package dev.jlit.runner.ci.store;

import static dev.jlit.runner.util.Fields.required;

import com.google.gson.JsonObject;
import com.google.gson.TypeAdapter;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.RunSetup;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.result.ToolchainDiff;
import dev.jlit.runner.util.TextStore;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads and writes the file of {@code -o}: lit's JSON, with what {@code jlit merge} needs. */
public final class ResultFile {
  private static final String KIND = "jlit result file";
  private static final int FORMAT = 2;

  /** As in lit's files, {@code tests} leaves these out. Format 1 had them there. */
  public static final Set<ResultCode> UNEXECUTED = Set.of(ResultCode.EXCLUDED, ResultCode.SKIPPED);

  private static final String TESTS = "tests";
  private static final String UNEXECUTED_TESTS = "unexecutedTests";

  /** The file's field {@code jlit}. */
  record Header(
      int format,
      long started,
      @Nullable String folder,
      @Nullable String repository,
      String stopCause,
      String partial,
      boolean keepGoing,
      Map<String, String> params,
      List<String> paths,
      List<RunSetup.SuiteSetup> suites,
      RunSetup.Shard shard,
      List<String> warnings,
      @Nullable Boolean requiresTests,
      RunSetup.@Nullable Filters filters,
      @Nullable List<ToolchainDiff> toolchainDiffs) {}

  private ResultFile() {}

  public static void write(RunResult run, Writer out) throws IOException {
    RunSetup setup = run.setup();
    Header header =
        new Header(
            FORMAT,
            run.startMillis(),
            setup.folder(),
            setup.repository(),
            run.stopCause(),
            setup.partial(),
            setup.keepGoing(),
            setup.params(),
            setup.paths(),
            setup.suites(),
            setup.shard(),
            setup.warnings(),
            setup.requiresTests() ? true : null,
            setup.filters(),
            setup.diffs().isEmpty() ? null : setup.diffs());
    JsonWriter json = beginLitJson(run.seconds(), out);
    json.setSerializeNulls(false);
    JsonFiles.GSON.getAdapter(Header.class).write(json.name("jlit"), header);
    for (String field : List.of(TESTS, UNEXECUTED_TESTS)) {
      json.name(field).beginArray();
      for (TestResult test : run.tests()) {
        if (UNEXECUTED.contains(test.code()) == field.equals(UNEXECUTED_TESTS)) {
          write(test, setup, json);
        }
      }
      json.endArray();
    }
    json.endObject().flush();
    out.write('\n');
  }

  /** As in lit's files, each micro-result is an entry of its own before its test's. */
  private static void write(TestResult test, RunSetup setup, JsonWriter json) throws IOException {
    TypeAdapter<StoredTest> adapter = JsonFiles.GSON.getAdapter(StoredTest.class);
    for (TestResult micro : test.extras().microResults()) {
      adapter.write(json, StoredTest.of(micro, setup, true));
    }
    adapter.write(json, StoredTest.of(test, setup, false));
  }

  /** Opens the top object with the fields that lit's JSON formats share. */
  public static JsonWriter beginLitJson(double seconds, Writer out) throws IOException {
    JsonWriter json = new JsonWriter(out);
    json.setIndent("  ");
    json.beginObject();
    // Readers of the format expect the version of lit that defines it.
    json.name("__version__").beginArray().value(22).value(1).value(0).endArray();
    json.name("elapsed").value(seconds);
    return json;
  }

  /** Throws {@code JlitException} if the file is missing, damaged or of a newer format. */
  public static RunResult read(Path file) {
    return read(file, Path.of("").toAbsolutePath(), newLogStore());
  }

  public static TextStore newLogStore() {
    return new TextStore(() -> Files.createTempFile("jlit-logs", ""));
  }

  /** The tests are read one by one, since their logs may be larger than the heap. */
  public static RunResult read(Path file, Path repository, TextStore logs) {
    JsonObject top = JsonFiles.parseWithout(file, KIND, Set.of(TESTS, UNEXECUTED_TESTS));
    JsonObject own = top.get("jlit") instanceof JsonObject object ? object : new JsonObject();
    JsonFiles.requireVersion(file, KIND, own.get("format"), FORMAT);
    Header header = JsonFiles.bind(file, KIND, own, Header.class);
    UnaryOperator<String> here = relocation(header, repository);
    return JsonFiles.stream(
        file,
        KIND,
        json -> {
          RunSetup setup =
              new RunSetup(
                  here.apply(""),
                  repository.toString(),
                  header.partial(),
                  header.keepGoing(),
                  header.params(),
                  header.paths(),
                  header.suites(),
                  header.shard(),
                  header.warnings(),
                  Boolean.TRUE.equals(header.requiresTests()),
                  Objects.requireNonNullElse(header.filters(), RunSetup.Filters.NONE),
                  Objects.requireNonNullElse(header.toolchainDiffs(), List.of()));
          double seconds = top.has("elapsed") ? top.get("elapsed").getAsDouble() : 0;
          return new RunResult(
              readTests(json, here, logs),
              header.started(),
              seconds,
              required(header.stopCause(), "stopCause"),
              setup);
        });
  }

  /**
   * Gives the absolute path of a stored one, as it lies in this checkout. Format 1 does not name
   * the run's folder, which is then taken to be the working folder.
   */
  private static UnaryOperator<String> relocation(Header header, Path repository) {
    String folder = Objects.requireNonNullElse(header.folder(), "");
    String oldRoot = header.repository();
    return file -> {
      Path path = Path.of(folder).resolve(file).toAbsolutePath();
      return oldRoot != null && path.startsWith(oldRoot)
          ? repository.resolve(Path.of(oldRoot).relativize(path)).toString()
          : path.toString();
    };
  }

  private static List<TestResult> readTests(
      JsonReader json, UnaryOperator<String> here, TextStore logs) throws IOException {
    TypeAdapter<StoredTest> adapter = JsonFiles.GSON.getAdapter(StoredTest.class);
    Map<String, List<TestResult>> lists = new HashMap<>();
    json.beginObject();
    while (json.hasNext()) {
      String field = json.nextName();
      if (!field.equals(TESTS) && !field.equals(UNEXECUTED_TESTS)) {
        json.skipValue();
        continue;
      }
      List<TestResult> tests = lists.computeIfAbsent(field, name -> new ArrayList<>());
      List<TestResult> micro = new ArrayList<>();
      json.beginArray();
      while (json.hasNext()) {
        StoredTest stored = required(adapter.read(json), field);
        if (Boolean.TRUE.equals(stored.micro())) {
          micro.add(stored.toResult(here, logs, List.of()));
        } else {
          tests.add(stored.toResult(here, logs, micro));
          micro.clear();
        }
      }
      json.endArray();
    }
    List<TestResult> all = required(lists.get(TESTS), TESTS);
    all.addAll(lists.getOrDefault(UNEXECUTED_TESTS, List.of()));
    return all;
  }
}
