package dev.jlit.runner.ci.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** No report is green while something speaks against an upgrade or was not looked at. */
class UpgradeVerdictTest {
  @TempDir Path folder;

  private Workspace suite() {
    return new Workspace(folder)
        .withToml("matrix = { v = ['1', '2'] }", "[features]", "two = { probe = 'test %{v} = 2' }")
        .write("cc", "echo code")
        .write("a.test", "RUN: sh %S/cc %{v}");
  }

  private static String markdown(Workspace suite, String command) {
    suite.jlit((command + " --markdown r.md").split(" ", -1));
    return suite.read("r.md");
  }

  @Test
  void aNewXfailIsInTheHeadingOfARunThatPassedAlsoWithOnlyFailures() {
    Workspace suite = suite().write("x.test", "XFAIL: two", "RUN: test %{v} = 1");
    String heading = "## ⚠️ No test failed. `v=1 -> v=2`: 1 test newly fails";
    assertThat(markdown(suite, ".")).startsWith(heading);
    assertThat(markdown(suite, ". --report-failures-only")).startsWith(heading);
    assertThat(markdown(suite, "a.test")).startsWith("## ✅ No test failed\n");
    assertThat(markdown(suite, ". --filter a.test")).startsWith("## ⚠️");
  }

  @Test
  void aFailureOfAnotherKindOrAnEarlierXfailIsNew() {
    Workspace suite =
        suite()
            .write("kind.test", "RUN: false", "RUN: %if two %{ echo 'open %}")
            .write("x.test", "XFAIL: *", "RUN: test %{v} = 1", "RUN: false");
    assertThat(markdown(suite, ".")).contains("`v=1 -> v=2`: 2 tests newly fail");
  }

  @Test
  void aSuiteWithOnlyOneOfTheTwoCellsIsNotCompared() {
    Workspace both = new Workspace(folder);
    Map.of("new", "'1', '2'", "old", "'1'")
        .forEach(
            (name, values) ->
                both.write(name + "/a.test", "RUN: true %{v}")
                    .write(
                        name + "/lit.toml",
                        "name = '" + name + "'",
                        "suffixes = ['.test']",
                        "matrix = { v = [" + values + "] }"));
    assertThat(markdown(both, "new old")).contains("not all was checked", "`PASS 1/1 -> -`");
  }

  @Test
  void diffNamesTheTestsThatItDidNotRun() {
    Workspace suite = suite().write("b.test", "RUN: sh %S/cc");
    assertThat(markdown(suite, "diff .")).startsWith("## ✅");
    suite.write("gpu.test", "REQUIRES: gpu", "RUN: sh %S/cc");
    assertThat(markdown(suite, "diff .")).startsWith("## ⚠️").contains("unsupported tests: 1");
    suite
        .write("unit/x.exe", "true")
        .write(
            "unit/lit.cfg",
            "import lit.formats",
            "config.name = 'unit'",
            "config.suffixes = ['.exe']",
            "config.test_format = lit.formats.ExecutableTest()");
    assertThat(markdown(suite, "diff a.test unit")).contains("unit whose format has no RUN lines");
  }

  @Test
  void kernelsNamesItsFilters() {
    UpgradePages.manyKernels(folder, 2);
    Workspace files = new Workspace(folder);
    assertThat(markdown(files, "kernels 0.log --against 0.log")).startsWith("## ✅");
    assertThat(markdown(files, "kernels 0.log --against 0.log --kernel k1 --arch sm_80"))
        .startsWith("## ⚠️")
        .contains("do not match --kernel k1", "other than sm_80");
  }

  @Test
  void twoNewFilesAreOneAlsoThroughALinkedFolder() throws IOException {
    Workspace suite = suite();
    Files.createSymbolicLink(folder.resolve("link"), folder);
    assertThat(suite.jlit("diff", "a.test", "--html", "r.md", "--markdown", "link/r.md").err())
        .contains("two reports would be written");
  }
}
