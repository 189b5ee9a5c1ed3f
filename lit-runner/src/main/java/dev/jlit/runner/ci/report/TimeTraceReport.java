package dev.jlit.runner.ci.report;

import com.google.gson.stream.JsonWriter;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.TestResult;
import java.io.IOException;
import java.io.Writer;

/** Chrome's trace format, with one track for each worker. */
public final class TimeTraceReport {
  private TimeTraceReport() {}

  public static void write(RunResult run, Writer out) throws IOException {
    JsonWriter json = new JsonWriter(out);
    json.setIndent("  ");
    json.beginObject().name("traceEvents").beginArray();
    for (TestResult test : run.tests()) {
      if (test.timing().worker() > 0) {
        json.beginObject();
        json.name("dur").value(Math.round(test.timing().seconds() * 1e6));
        json.name("name").value(test.id().fullName());
        json.name("ph").value("X");
        json.name("pid").value(test.timing().worker());
        json.name("tid").value(1);
        json.name("ts").value(Math.round(test.timing().start() * 1e6));
        json.endObject();
      }
    }
    json.endArray();
    String tools = run.setup().toolVersions();
    if (!tools.isEmpty()) {
      json.name("otherData").beginObject().name("tools").value(tools).endObject();
    }
    json.endObject().flush();
    out.write('\n');
  }
}
