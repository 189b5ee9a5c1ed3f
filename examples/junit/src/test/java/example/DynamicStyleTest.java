package example;

import org.junit.jupiter.api.DynamicNode;
import dev.jlit.runner.junit.LitTests;
import java.nio.file.Path;
import dev.jlit.runner.run.RunOptions;
import java.util.stream.Stream;
import org.junit.jupiter.api.TestFactory;

/** The same two suites as dynamic tests. */
class DynamicStyleTest {
  @TestFactory
  Stream<DynamicNode> cuda() {
    return LitTests.of(Path.of("../cuda"));
  }

  @TestFactory
  Stream<DynamicNode> calc() {
    RunOptions options = new RunOptions().command("calc", new CalcCommand());
    return LitTests.of(Path.of("src/test/lit"), options);
  }
}
