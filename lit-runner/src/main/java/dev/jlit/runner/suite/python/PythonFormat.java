package dev.jlit.runner.suite.python;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.suite.config.FolderSettings;
import dev.jlit.runner.suite.config.ListedTest;
import dev.jlit.runner.suite.config.ScriptSettings;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.suite.config.TestContext;
import dev.jlit.runner.suite.config.TestFormat;
import dev.jlit.runner.suite.config.Tool;
import dev.jlit.runner.util.IoErrors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A test format that a suite has written in Python, as one of its configs holds it. */
final class PythonFormat implements TestFormat {
  private final PythonBridge bridge;
  private final Path file;
  private final int index;
  private final @Nullable ScriptSettings script;
  private final Replacements replacements;

  /** A format that extends {@code ShTest} has a {@code script}. */
  PythonFormat(
      PythonBridge bridge,
      Path file,
      int index,
      @Nullable ScriptSettings script,
      List<Tool> tools) {
    this.bridge = bridge;
    this.file = file;
    this.index = index;
    this.script = script;
    replacements = new Replacements(tools);
  }

  @Override
  public List<ListedTest> list(Listing listing) {
    return testsAt(listing.path(), true);
  }

  @Override
  public List<ListedTest> testsOfFile(String path) {
    return testsAt(path, false);
  }

  @Override
  public @Nullable String objectionTo(String fileName, FolderSettings.TestFiles files) {
    return null;
  }

  @Override
  public @Nullable ScriptSettings script() {
    return script;
  }

  @Override
  public TestResult execute(TestCase test, TestContext context) throws InterruptedException {
    try {
      if (script != null && !context.options().noExecute()) {
        context.clearOutputs();
      }
    } catch (IOException e) {
      return test.fault(0, "cannot prepare %t: " + IoErrors.describeWithFile(e));
    }
    try (Workers.Loan worker = bridge.workers().take(context.scope())) {
      return new FormatRun(test, context).execute(worker, index, replacements);
    } catch (IOException e) {
      return test.fault(0, "cannot start a Python worker: " + IoErrors.describeWithFile(e));
    }
  }

  private List<ListedTest> testsAt(String path, boolean isFolder) {
    JsonObject request = Json.request("tests");
    request.addProperty("index", index);
    request.addProperty("path", path);
    request.addProperty("folder", isFolder);
    List<ListedTest> tests = new ArrayList<>();
    for (JsonElement listed : bridge.ask(file, request).getAsJsonArray("tests")) {
      tests.add(Json.test(listed.getAsJsonArray()));
    }
    return tests;
  }
}
