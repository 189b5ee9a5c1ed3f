package dev.jlit.runner;

import dev.jlit.runner.junit.LitSetup;
import dev.jlit.runner.junit.LitSuite;
import dev.jlit.runner.run.RunOptions;
import java.io.File;
import java.nio.file.Path;

/** Runs the tests that record what LLVM's lit does. Their inner suites get a jlit process. */
@LitSuite("src/test/lit")
class RecordedAnswersOfLitTest implements LitSetup {
  @Override
  public void configure(RunOptions options) {
    String jlit =
        "'%s' -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -cp '%s' dev.jlit.runner.cli.Main"
            .formatted(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                System.getProperty("java.class.path")
                    + File.pathSeparator
                    + System.getProperty("jdk.module.path", ""));
    options.param("lit", jlit).param("out", Path.of("target/answers").toAbsolutePath().toString());
  }
}
