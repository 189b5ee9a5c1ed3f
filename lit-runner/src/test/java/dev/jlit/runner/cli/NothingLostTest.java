package dev.jlit.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.Workspace.Output;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NothingLostTest {
  private static final String ALL_REPORTS =
      "-o r.json --html r.html --markdown r.md --xunit-xml-output r.xml --resultdb-output r.db"
          + " --time-trace-output r.trace";

  private Workspace suite;

  @BeforeEach
  void makeWorkspace(@TempDir Path folder) {
    suite = new Workspace(folder);
  }

  @Test
  void noCleanUpEntersABindMount() {
    suite.withToml().write("data/file", "precious").write("a.test", "RUN: true");
    suite.write("b.test", "RUN: sh -c 'mkdir $TMPDIR/m && mount --bind %S/data $TMPDIR/m'");
    Output output =
        suite.scriptWithMounts(
            "mkdir -p tmp Output/a.test.tmp/deep",
            "mount --bind data Output/a.test.tmp/deep",
            "TMPDIR=$PWD/tmp jlit .");
    assertThat(suite.read("data/file")).contains("precious");
    assertThat(output.out())
        .contains("UNRESOLVED: s :: a.test", "a.test.tmp/deep: ", "PASS: s :: b.test");
    assertThat(output.err()).containsPattern("cannot remove .*/m: ");
  }

  @Test
  void theCleanUpSparesATestWhoseNameStartsAlike() {
    suite.withToml().write("a.test", "RUN: true").write("a.test.tmpl.test", "RUN: true");
    suite.write("Output/a.test.tmpl.test.tmp.o", "theirs").write("Output/a.test.tmpl.o", "stale");
    assertThat(suite.jlit("a.test").status()).isZero();
    assertThat(suite.path("Output").toFile().list()).containsExactly("a.test.tmpl.test.tmp.o");
  }

  @Test
  void aReportNeverReplacesATestOrAConfig() {
    suite
        .withToml()
        .write("a.test", "RUN: true")
        .write("b.test", "RUN: true")
        .write("empty.test", "to do");
    for (List<String> reportAndPath :
        List.of(
            List.of("a.test", "b.test"),
            List.of("lit.toml", "b.test"),
            List.of("empty.test", "."))) {
      String before = suite.read(reportAndPath.get(0));
      Output output = suite.jlit("--html", reportAndPath.get(0), reportAndPath.get(1));
      assertThat(output.status()).isEqualTo(2);
      assertThat(output.err()).contains("a report would overwrite " + reportAndPath.get(0));
      assertThat(suite.read(reportAndPath.get(0))).isEqualTo(before);
    }
  }

  @Test
  void eachReportReplacesAnEarlierOneThatQuotesRunLines() {
    suite.withToml().write("a.test", "RUN: false");
    for (int run = 0; run < 2; run++) {
      assertThat(suite.script("jlit . " + ALL_REPORTS).status()).isEqualTo(1);
    }
  }

  @Test
  void aReportIsAddedToTheStepSummaryAndToStreams() {
    suite
        .withToml()
        .write("a.test", "RUN: true")
        .write("summary", "# Earlier")
        .write("log", "earlier");
    Output output =
        suite.script(
            "export GITHUB_STEP_SUMMARY=$PWD/summary",
            "echo first; jlit . --markdown summary --xunit-xml-output /dev/stdout -o /dev/fd/7 7>>log; echo last");
    assertThat(suite.read("summary")).startsWith("# Earlier").contains("No test failed");
    assertThat(suite.read("log")).startsWith("earlier").contains("\"PASS\"");
    assertThat(output.out())
        .containsSubsequence("first", "PASS: s", "<?xml", "</testsuites>", "last");
  }

  @Test
  void aReportMayBeAFileMountedInAReadOnlyFolder() {
    suite
        .withToml()
        .write("a.test", "RUN: true")
        .write("host.xml")
        .write("host.json")
        .write("ro/r.json")
        .write("r.xml");
    Output output =
        suite.scriptWithMounts(
            "mount --bind ro ro; mount -o remount,bind,ro ro",
            "mount --bind host.json ro/r.json; mount --bind host.xml r.xml",
            "jlit . --xunit-xml-output r.xml -o ro/r.json");
    assertThat(output.status()).as(output.err()).isZero();
    assertThat(suite.read("host.xml")).contains("<testcase");
    assertThat(suite.read("host.json")).contains("\"PASS\"");
  }

  @Test
  void loudGoogleTestProgramsFitASmallHeapAndOneThatCannotStartHasNoVerdict() {
    suite.withPython("config.test_format = lit.formats.GoogleTest('.', 'Tests')");
    suite.write("loud", "error: something went wrong here\n".repeat(12000) + "last words");
    for (int i = 0; i < 80; i++) {
      suite.write(
          i + "Tests", "#!/bin/sh", "[ $# = 0 ] || exec printf 'S.\\n  t\\n'", "cat loud; exit 1");
    }
    suite.write("brokenTests", "#!/bin/sh", "exec ./missing");
    suite.variable("JAVA_TOOL_OPTIONS", "-Xmx24m");
    Output output =
        suite.script("chmod +x *Tests; jlit -q -j2 . -o r.json; grep -c 'last words' r.json");
    assertThat(output.out()).as(output.err()).contains("Failed Tests (80)", "Unresolved Tests (1)");
    assertThat(Integer.parseInt(output.out().lines().reduce("", (one, next) -> next)))
        .isGreaterThanOrEqualTo(80);
  }

  @Test
  void reportsOfLoudFailuresFitASmallHeap() {
    suite.withToml().write("loud", "error: something went wrong here\n".repeat(6000));
    for (int i = 0; i < 200; i++) {
      suite.write(i + ".test", "RUN: cat %S/loud %S/missing");
    }
    suite.variable("JAVA_TOOL_OPTIONS", "-Xmx24m");
    Output output =
        suite.script(
            "jlit -q -j2 . " + ALL_REPORTS + "; jlit merge r.json --html m.html -o m.json");
    assertThat(output.err()).doesNotContain("error");
    assertThat(suite.path("m.json").toFile().length()).isGreaterThan(24 << 20);
  }
}
