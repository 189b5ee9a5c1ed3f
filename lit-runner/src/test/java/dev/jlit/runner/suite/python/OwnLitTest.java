package dev.jlit.runner.suite.python;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A project that keeps a copy of lit, and has added formats to it. */
class OwnLitTest {
  private Workspace suite;

  @BeforeEach
  void makeProject(@TempDir Path folder) {
    Workspace lit = new Workspace(folder.resolve("utils/lit/lit"));
    lit.write("ShUtil.py").write("words.py", "SAID = 'it ran'");
    lit.write("formats/__init__.py", "raise AssertionError('not needed')");
    lit.write(
        "formats/added.py",
        "import lit.Test, lit.words",
        "from .base import FileBasedTest",
        "class Added(FileBasedTest):",
        "  def execute(self, test, lit_config): return lit.Test.FAIL, lit.words.SAID");
    lit.write("formats/base.py", "from .added import Added", "class InBase(Added): pass");
    suite = new Workspace(folder.resolve("test")).write("a.test");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "config.test_format = lit.formats.Added()",
        "config.test_format = lit.formats.added.Added()",
        "from lit.formats.added import Added; config.test_format = Added()",
        "from lit.formats.base import InBase; config.test_format = InBase()"
      })
  void anAddedFormatRuns(String line) {
    assertThat(suite.withPython(line).runOne().note()).isEqualTo("it ran");
  }

  @Test
  void whatJlitDoesInJavaIsNotTakenFromTheCopy() {
    assertThat(suite.withPython("import lit.ShUtil").jlit(".").err()).contains("lit.ShUtil");
    assertThat(suite.withPython("lit.formats.Lost()").jlit(".").err()).contains("has no Lost");
  }
}
