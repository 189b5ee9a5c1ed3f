package dev.jlit.runner.suite.python;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.ci.store.ResultFile;
import dev.jlit.runner.result.TestResult;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests that have names of their own, by which a format lists one file many times. */
public class VariantsTest {
  public static final String LEVELS =
      """
      class Variant(lit.Test.Test):
          def getFullName(self):
              return super().getFullName() + ':' + self.level
      class Levels(lit.formats.ShTest):
          def getTestsForPath(self, suite, path, lit_config, config):
              for level in lit_config.params.get('levels', 'O0,O2').split(',') * (path[-1] == 'a.test'):
                  test = Variant(suite, path, config)
                  test.level = level
                  yield test
          def execute(self, test, lit_config):
              test.config.substitutions.append(('%level', test.level))
              return super().execute(test, lit_config)
      config.test_format = Levels()
      """;

  private Workspace suite;

  @BeforeEach
  void makeSuite(@TempDir Path folder) {
    suite = new Workspace(folder.resolve("a b")).withPython(LEVELS);
    suite.write("sub/a.test", "RUN: echo %level | grep O0");
  }

  @Test
  void eachVariantHasItsOwnResultAndRerunsAlone() {
    Workspace.Output all = suite.jlit(".", "sub/a.test", "-o", "run.json");
    assertThat(all.out()).contains("PASS: s :: sub/a.test:O0", "FAIL: s :: sub/a.test:O2");
    String filter = "--filter=^s :: sub/a\\.test:O2$";
    assertThat(all.out()).contains(filter);
    assertThat(suite.jlit(filter, ".").out()).contains("Failed  : 1").doesNotContain("Passed");
    assertThat(ResultFile.read(suite.path("run.json")).tests())
        .allMatch(test -> test.source().endsWith("a.test"))
        .extracting(test -> test.id().path())
        .containsExactly("sub/a.test:O0", "sub/a.test:O2");
  }

  @Test
  void variantsAreDealtToShards() {
    assertThat(suite.jlit(".", "--num-shards=2", "--run-shard=2").out())
        .contains("a.test:O2")
        .doesNotContain("a.test:O0");
  }

  @Test
  void aBaselineKnowsEachVariantAndMissesOneThatIsGone() {
    suite.jlit(".", "--write-baseline", "base.json");
    assertThat(suite.jlit(".", "--baseline", "base.json").status()).isZero();
    Workspace.Output fewer = suite.jlit("sub/a.test", "-Dlevels=O2", "--baseline", "base.json");
    assertThat(fewer.out()).contains("sub/a.test:O0");
    assertThat(fewer.status()).isOne();
  }

  @Test
  void variantsRunSideBySideWithTemporaryFilesOfTheirOwn() {
    suite.write(
        "sub/a.test",
        "RUN: not ls %t && echo %level > %t && touch %S/%level.began",
        "RUN: sh -c 'until [ -e O0.began -a -e O2.began ]; do sleep 0.01; done'",
        "RUN: grep %level %t");
    for (int run = 0; run < 2; run++) {
      assertThat(suite.jlit(".", "-j2", "--timeout=60").out()).contains("Passed: 2");
    }
  }

  @ParameterizedTest
  @CsvSource({"s :: other, s :: other", "s-O2 :: a, s-O2 :: a", "bare, s :: bare"})
  void aReplacedGetFullNameNamesPlainTests(String given, String shown) {
    suite.withPython("lit.Test.Test.getFullName = lambda self: '" + given + "'");
    suite.write("sub/a.test", "RUN: true");
    TestResult result = suite.runOne();
    assertThat(result.id().fullName()).isEqualTo(shown);
    assertThat(result.code().isFailure()).isFalse();
  }

  @Test
  void twoVariantsWithOneNameAreRefused() {
    Workspace.Output output = suite.jlit(".", "-Dlevels=O0,O0");
    assertThat(output.err()).contains("two tests of one file have the name 's :: sub/a.test:O0'");
    assertThat(output.status()).isEqualTo(2);
  }
}
