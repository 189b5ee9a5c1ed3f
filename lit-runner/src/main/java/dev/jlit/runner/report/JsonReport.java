package dev.jlit.runner.report;

import com.google.gson.stream.JsonWriter;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.TestResult;
import java.io.IOException;
import java.io.Writer;

/** lit's JSON results. */
public final class JsonReport implements Report {
  @Override
  public void write(RunResult run, Writer out) throws IOException {
    JsonWriter json = begin(run, out);
    json.name("tests").beginArray();
    for (TestResult test : run.tests()) {
      json.beginObject();
      json.name("code").value(test.code().name());
      json.name("elapsed").value(test.timing().seconds());
      json.name("name").value(test.id().fullName());
      json.name("output").value(test.log());
      json.endObject();
    }
    json.endArray().endObject().flush();
    out.write('\n');
  }

  /** Opens the top object with the fields that lit's JSON formats share. */
  static JsonWriter begin(RunResult run, Writer out) throws IOException {
    JsonWriter json = new JsonWriter(out);
    json.setIndent("  ");
    json.beginObject();
    // Readers of the format expect the version of lit that defines it.
    json.name("__version__").beginArray().value(22).value(1).value(0).endArray();
    json.name("elapsed").value(run.seconds());
    return json;
  }
}
