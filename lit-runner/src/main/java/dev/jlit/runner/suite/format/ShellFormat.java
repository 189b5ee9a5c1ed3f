package dev.jlit.runner.suite.format;

import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.suite.config.FolderSettings;
import dev.jlit.runner.suite.config.ListedTest;
import dev.jlit.runner.suite.config.ScriptSettings;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.suite.config.TestContext;
import dev.jlit.runner.suite.config.TestFormat;
import dev.jlit.runner.suite.lint.Linter;
import dev.jlit.runner.suite.script.ScriptException;
import dev.jlit.runner.util.IoErrors;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Files with RUN lines: lit's {@code ShTest}. */
public final class ShellFormat implements TestFormat {
  private final ScriptSettings script;
  private final Linter linter = new Linter();

  public ShellFormat(ScriptSettings script) {
    this.script = script;
  }

  @Override
  public ScriptSettings script() {
    return script;
  }

  @Override
  public List<ListedTest> list(Listing listing) {
    return listing.inSuite(FileChooser.list(listing));
  }

  @Override
  public @Nullable String objectionTo(String fileName, FolderSettings.TestFiles files) {
    return FileChooser.objectionToNamed(fileName, files);
  }

  @Override
  public TestResult execute(TestCase test, TestContext context) throws InterruptedException {
    try {
      return new ScriptRun(test, context, linter).execute();
    } catch (ScriptException e) {
      return test.fault(e.line(), String.valueOf(e.getMessage()));
    } catch (IOException e) {
      return test.fault(0, "cannot prepare %t: " + IoErrors.describeWithFile(e));
    }
  }
}
