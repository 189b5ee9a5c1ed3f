package dev.jlit.runner.report;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import dev.jlit.runner.gate.RunRecord;
import dev.jlit.runner.gate.TestRecord;
import java.util.ArrayList;
import java.util.List;

/** Makes a large run out of a small real one. */
final class Copies {
  private Copies() {}

  /** The run's tests over and over, each in a folder named by the prefix and its number. */
  static RunRecord of(RunRecord run, int count, String prefix) {
    Gson gson = new Gson();
    List<JsonObject> originals =
        run.tests().stream().map(test -> gson.toJsonTree(test).getAsJsonObject()).toList();
    List<TestRecord> tests = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      JsonObject copy = originals.get(i % originals.size());
      String path = prefix + i + "/" + run.tests().get(i % originals.size()).path();
      copy.addProperty("path", path);
      copy.addProperty("name", "s :: " + path);
      copy.addProperty("worker", 1 + i % 16);
      copy.addProperty("start", i * 0.001);
      tests.add(gson.fromJson(copy, TestRecord.class));
    }
    return new RunRecord(count * 0.001, run.header(), tests);
  }
}
