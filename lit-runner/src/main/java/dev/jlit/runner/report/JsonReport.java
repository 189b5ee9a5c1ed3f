package dev.jlit.runner.report;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.stream.JsonWriter;
import dev.jlit.runner.gate.RunRecord;
import dev.jlit.runner.gate.TestRecord;
import java.io.IOException;
import java.io.Writer;

/** lit's JSON results, with what {@code jlit merge} needs beside lit's fields. */
public final class JsonReport {
  private JsonReport() {}

  /** Writes what {@link RunRecord#read} reads. */
  public static void write(RunRecord run, Writer out) throws IOException {
    Gson gson = new GsonBuilder().disableHtmlEscaping().create();
    JsonWriter json = begin(run.elapsed(), out);
    json.setSerializeNulls(false);
    gson.getAdapter(RunRecord.Header.class).write(json.name("jlit"), run.header());
    json.name("tests").beginArray();
    for (TestRecord test : run.tests()) {
      gson.getAdapter(TestRecord.class).write(json, test);
    }
    json.endArray().endObject().flush();
    out.write('\n');
  }

  /** Opens the top object with the fields that lit's JSON formats share. */
  static JsonWriter begin(double seconds, Writer out) throws IOException {
    JsonWriter json = new JsonWriter(out);
    json.setIndent("  ");
    json.beginObject();
    // Readers of the format expect the version of lit that defines it.
    json.name("__version__").beginArray().value(22).value(1).value(0).endArray();
    json.name("elapsed").value(seconds);
    return json;
  }
}
