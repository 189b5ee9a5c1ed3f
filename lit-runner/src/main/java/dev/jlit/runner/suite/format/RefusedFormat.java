package dev.jlit.runner.suite.format;

import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.suite.config.FolderSettings;
import dev.jlit.runner.suite.config.ListedTest;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.suite.config.TestContext;
import dev.jlit.runner.suite.config.TestFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stands for a format that cannot run. Its tests are UNRESOLVED, with this reason. */
public record RefusedFormat(String reason) implements TestFormat {
  @Override
  public List<ListedTest> list(Listing listing) {
    return listing.inSuite(
        FileChooser.list(listing).stream()
            .filter(name -> !listing.configs().isConfig(name))
            .toList());
  }

  @Override
  public @Nullable String objectionTo(String fileName, FolderSettings.TestFiles files) {
    return FileChooser.objectionToNamed(fileName, files);
  }

  @Override
  public TestResult execute(TestCase test, TestContext context) {
    return test.fault(0, reason);
  }
}
