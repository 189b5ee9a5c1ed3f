package dev.jlit.runner.suite.discovery;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a new {@link SuiteFolder}. */
public abstract class InSuiteFolder {
  protected SuiteFolder suite;

  @BeforeEach
  void makeFolder(@TempDir Path temporary) {
    suite = new SuiteFolder(temporary);
  }
}
