package dev.jlit.runner.suite.format.gtest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.stream.JsonReader;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.util.StrictJson;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * GoogleTest's JSON report. It is read as a stream, since binding it to records takes longer than a
 * thousand small tests do.
 */
final class JsonResults {
  /** One test that was not disabled. */
  record Entry(InnerTest test, ResultCode code, double seconds, String failures) {}

  private final List<Entry> entries = new ArrayList<>();
  private String seed = "";
  private @Nullable String damage;
  private boolean whole;

  private JsonResults() {}

  /** A missing, empty or damaged report has no entries. */
  static JsonResults read(Path file) throws IOException {
    JsonResults report = new JsonResults();
    String text = Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
    if (text.isEmpty()) {
      return report;
    }
    JsonReader json = new JsonReader(new StringReader(text));
    try {
      report.readWhole(json);
      StrictJson.requireEnd(json);
      report.whole = true;
    } catch (IOException | IllegalStateException | NumberFormatException malformed) {
      report.entries.clear();
      report.damage = "it is not GoogleTest's JSON at " + json.getPath();
    }
    return report;
  }

  List<Entry> entries() {
    return entries;
  }

  /** Whether the program wrote a report to its end, even one of no tests. */
  boolean isWhole() {
    return whole;
  }

  /** What repeats the order of shuffled tests; or "". */
  String seed() {
    return seed;
  }

  /** What is wrong with the file, if anything. */
  Optional<String> damage() {
    return Optional.ofNullable(damage);
  }

  private void readWhole(JsonReader json) throws IOException {
    for (json.beginObject(); json.hasNext(); ) {
      switch (json.nextName()) {
        case "random_seed" -> seed = json.nextString();
        case "testsuites" -> {
          for (json.beginArray(); json.hasNext(); ) {
            readSuite(json);
          }
          json.endArray();
        }
        default -> json.skipValue();
      }
    }
    json.endObject();
  }

  private void readSuite(JsonReader json) throws IOException {
    String suite = "";
    List<ReportedTest> tests = new ArrayList<>();
    for (json.beginObject(); json.hasNext(); ) {
      switch (json.nextName()) {
        case "name" -> suite = json.nextString();
        case "testsuite" -> {
          for (json.beginArray(); json.hasNext(); ) {
            tests.add(new ReportedTest(json));
          }
          json.endArray();
        }
        default -> json.skipValue();
      }
    }
    json.endObject();
    for (ReportedTest test : tests) {
      if (!test.status.equals("NOTRUN") && !test.result.equals("SUPPRESSED")) {
        entries.add(test.in(suite));
      }
    }
  }

  /** What the report says of one test. */
  private static final class ReportedTest {
    private String name = "";
    private String status = "";
    private String result = "COMPLETED"; // Releases before 1.10 give none.
    private double seconds;
    private final StringBuilder failures = new StringBuilder();

    ReportedTest(JsonReader json) throws IOException {
      for (json.beginObject(); json.hasNext(); ) {
        switch (json.nextName()) {
          case "name" -> name = json.nextString();
          case "status" -> status = json.nextString();
          case "result" -> result = json.nextString();
          case "time" -> seconds = Double.parseDouble(json.nextString().replace("s", ""));
          case "failures" -> {
            for (json.beginArray(); json.hasNext(); ) {
              readFailure(json);
            }
            json.endArray();
          }
          default -> json.skipValue();
        }
      }
      json.endObject();
    }

    private void readFailure(JsonReader json) throws IOException {
      for (json.beginObject(); json.hasNext(); ) {
        if (json.nextName().equals("failure")) {
          failures.append(json.nextString());
        } else {
          json.skipValue();
        }
      }
      json.endObject();
      failures.append('\n');
    }

    Entry in(String suite) {
      ResultCode code =
          switch (result) {
            case "COMPLETED" -> ResultCode.PASS;
            case "SKIPPED" -> ResultCode.SKIPPED;
            default -> ResultCode.UNRESOLVED;
          };
      return new Entry(
          new InnerTest(suite, name),
          failures.isEmpty() ? code : ResultCode.FAIL,
          seconds,
          failures.toString());
    }
  }
}
