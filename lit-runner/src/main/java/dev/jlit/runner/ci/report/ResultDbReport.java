package dev.jlit.runner.ci.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.stream.JsonWriter;
import dev.jlit.runner.ci.store.ResultFile;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.TestResult;
import java.io.IOException;
import java.io.Writer;
import java.time.Instant;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;

/** JSON for LUCI's ResultDB. */
public final class ResultDbReport {
  private static final String ARTIFACT = "artifact-content-in-request";

  private ResultDbReport() {}

  public static void write(RunResult run, Writer out) throws IOException {
    JsonWriter json = ResultFile.beginLitJson(run.seconds(), out);
    json.name("tests").beginArray();
    for (TestResult test : run.tests()) {
      if (ResultFile.UNEXECUTED.contains(test.code())) {
        continue;
      }
      write(run, test, test.id().fullName(), json);
      for (TestResult micro : test.extras().microResults()) {
        write(run, micro.withTiming(test.timing()), micro.id().fullName() + "microres", json);
      }
    }
    json.endArray().endObject().flush();
    out.write('\n');
  }

  private static void write(RunResult run, TestResult test, String name, JsonWriter json)
      throws IOException {
    long start = run.startMillis() + Math.round(test.timing().start() * 1000);
    json.beginObject();
    json.name("artifacts").beginObject().name(ARTIFACT).beginObject();
    json.name("contents").value(Base64.getEncoder().encodeToString(test.log().getBytes(UTF_8)));
    json.endObject().endObject();
    json.name("duration").value(String.format(Locale.ROOT, "%.9fs", test.timing().seconds()));
    json.name("expected").value(!test.code().isFailure());
    json.name("start_time").value(Instant.ofEpochMilli(start).toString());
    json.name("status").value(status(test.code()));
    json.name("summary_html").value("<p><text-artifact artifact-id=\"" + ARTIFACT + "\"></p>");
    writeTools(run.setup().toolsOf(test.id()), json);
    json.name("testId").value(name);
    json.endObject();
  }

  /** ResultDB allows few characters in a tag's key, so the tool's name is part of the value. */
  private static void writeTools(Map<String, String> versions, JsonWriter json) throws IOException {
    if (versions.isEmpty()) {
      return;
    }
    json.name("tags").beginArray();
    for (Map.Entry<String, String> tool : versions.entrySet()) {
      json.beginObject().name("key").value("tool");
      json.name("value").value(tool.getKey() + " " + tool.getValue()).endObject();
    }
    json.endArray();
  }

  private static String status(ResultCode code) {
    return switch (code) {
      case PASS, FLAKYPASS, FIXED, XPASS -> "PASS";
      case FAIL, XFAIL -> "FAIL";
      case EXCLUDED, SKIPPED, UNSUPPORTED -> "SKIP";
      case UNRESOLVED, TIMEOUT -> "ABORT";
    };
  }
}
