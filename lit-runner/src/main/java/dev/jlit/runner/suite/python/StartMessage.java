package dev.jlit.runner.suite.python;

import com.google.gson.JsonObject;
import dev.jlit.runner.os.process.TemporaryFolder;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.run.Valgrind;
import dev.jlit.runner.suite.config.Defaults;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The first message to Python, which gives it the options of the run. */
final class StartMessage {
  private StartMessage() {}

  static JsonObject of(RunOptions options) {
    Map<String, String> temporary = new HashMap<>(options.environment());
    temporary.keySet().retainAll(TemporaryFolder.VARIABLES);
    JsonObject json = new JsonObject();
    json.add("temporaryFolderVariables", Json.of(temporary));
    RunOptions users =
        options.copy().environment(TemporaryFolder.removeFrom(options.environment()));
    json.add("environment", Json.of(Defaults.environment(users)));
    json.add("features", Json.of(Defaults.features(options)));
    json.addProperty("toolChoice", options.toolChoice().name());
    json.add("litConfig", litConfigArguments(options));
    return json;
  }

  private static JsonObject litConfigArguments(RunOptions options) {
    Valgrind valgrind = options.valgrind();
    JsonObject json = new JsonObject();
    json.add("params", Json.of(options.params()));
    json.add("path", Json.of(Defaults.extraPath(options)));
    json.add("pass_env", Json.of(options.passedVariables()));
    json.add("valgrindArgs", Json.of(valgrind == null ? List.of() : valgrind.args()));
    json.addProperty("config_prefix", options.configPrefix());
    json.addProperty("debug", options.debug());
    json.addProperty("diagnostic_level", options.debug() ? "debug" : "note");
    json.addProperty("noExecute", options.noExecute());
    json.addProperty("useValgrind", valgrind != null);
    json.addProperty("valgrindLeakCheck", valgrind != null && valgrind.leakCheck());
    json.addProperty("gtest_sharding", options.gtestSharding());
    json.addProperty("per_test_coverage", options.perTestCoverage());
    json.addProperty("update_tests", options.updateTests());
    json.addProperty("maxRetriesPerTest", options.retries());
    json.addProperty("maxIndividualTestTime", options.timeoutSeconds());
    return json;
  }
}
