package dev.jlit.runner.gate;

import static dev.jlit.runner.util.Fields.required;

import com.google.gson.JsonObject;
import com.google.gson.TypeAdapter;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.RunSetup;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.util.TextStore;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads and writes the file of {@code -o}: lit's JSON, with what {@code jlit merge} needs. */
public final class ResultFile {
  private static final String KIND = "jlit result file";
  private static final int FORMAT = 1;

  /** The file's field {@code jlit}. */
  record Header(
      int format,
      long started,
      String stopCause,
      String partial,
      boolean keepGoing,
      Map<String, String> params,
      List<String> paths,
      List<RunSetup.SuiteSetup> suites,
      RunSetup.Shard shard,
      List<String> warnings,
      @Nullable Boolean requiresTests) {}

  private ResultFile() {}

  public static void write(RunResult run, Writer out) throws IOException {
    RunSetup setup = run.setup();
    Header header =
        new Header(
            FORMAT,
            run.startMillis(),
            run.stopCause(),
            setup.partial(),
            setup.keepGoing(),
            setup.params(),
            setup.paths(),
            setup.suites(),
            setup.shard(),
            setup.warnings(),
            setup.requiresTests() ? true : null);
    JsonWriter json = beginLitJson(run.seconds(), out);
    json.setSerializeNulls(false);
    JsonFiles.GSON.getAdapter(Header.class).write(json.name("jlit"), header);
    json.name("tests").beginArray();
    for (TestResult test : run.tests()) {
      JsonFiles.GSON.getAdapter(StoredTest.class).write(json, StoredTest.of(test, setup));
    }
    json.endArray().endObject().flush();
    out.write('\n');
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
    return read(file, newLogStore());
  }

  static TextStore newLogStore() {
    return new TextStore(() -> Files.createTempFile("jlit-logs", ""));
  }

  /** The tests are read one by one, since their logs may be larger than the heap. */
  static RunResult read(Path file, TextStore logs) {
    JsonObject top = JsonFiles.parseWithout(file, KIND, "tests");
    JsonObject own = top.get("jlit") instanceof JsonObject object ? object : new JsonObject();
    JsonFiles.requireVersion(file, KIND, own.get("format"), FORMAT);
    Header header = JsonFiles.bind(file, KIND, own, Header.class);
    Path folder = Path.of("").toAbsolutePath();
    return JsonFiles.stream(
        file,
        KIND,
        json -> {
          RunSetup setup =
              new RunSetup(
                  folder.toString(),
                  header.partial(),
                  header.keepGoing(),
                  header.params(),
                  header.paths(),
                  header.suites(),
                  header.shard(),
                  header.warnings(),
                  Boolean.TRUE.equals(header.requiresTests()));
          double seconds = top.has("elapsed") ? top.get("elapsed").getAsDouble() : 0;
          return new RunResult(
              required(readTests(json, folder, logs), "tests"),
              header.started(),
              seconds,
              required(header.stopCause(), "stopCause"),
              setup);
        });
  }

  private static @Nullable List<TestResult> readTests(JsonReader json, Path folder, TextStore logs)
      throws IOException {
    json.beginObject();
    while (json.hasNext()) {
      if (json.nextName().equals("tests")) {
        TypeAdapter<StoredTest> adapter = JsonFiles.GSON.getAdapter(StoredTest.class);
        List<TestResult> tests = new ArrayList<>();
        json.beginArray();
        while (json.hasNext()) {
          tests.add(required(adapter.read(json), "tests").toResult(folder, logs));
        }
        return tests;
      }
      json.skipValue();
    }
    return null;
  }
}
