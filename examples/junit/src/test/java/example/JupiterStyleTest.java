package example;

import dev.jlit.runner.junit.LitTest;
import dev.jlit.runner.junit.LitTests;
import dev.jlit.runner.run.RunOptions;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/** The same two suites as Jupiter's own tests, which VS Code shows too. */
class JupiterStyleTest {
  @Tag("cuda")
  @LitTest("../cuda")
  void cuda() {}

  @TestFactory
  Stream<DynamicNode> calc() {
    return LitTests.of(Path.of("src/test/lit"), new RunOptions().main("calc", Main.class));
  }
}
