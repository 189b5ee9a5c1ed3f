package dev.jlit.runner.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Tools;
import dev.jlit.runner.result.Ending;
import dev.jlit.runner.result.ScriptResult;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the internal shell has beyond lit's, with bash as the reference. */
@Timeout(120)
class BashFormsTest {
  @TempDir Path root;
  private Bench bench;

  @BeforeEach
  void setUp() throws IOException {
    bench = new Bench(root, "suite");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(both 3 || true) | cat",
        "(both 3) | cat",
        "(echo a; both 0; echo b;) 2>&1 | cat",
        "(both 0 | cat >x; cat x) 2>&1 | sort",
        "(both 0) 2>&1 >/dev/null | cat",
        "( (echo a; echo b) | sort -r; (echo c) ) | cat",
        "(echo a; args b) >x; (echo c) >>x; cat x",
        "cat a.txt | (grep none || true; echo end)",
        "(mkdir -p d && cd d && cat) <a.txt",
        "mkdir -p d; (cd d; export A=1); cat a.txt; sh -c 'echo [$A]'",
        "(args ')' \"(\") && (false) || echo no",
        "(sh -c '(sleep 0.2; echo late) &') | cat",
        "(seq 300000; seq 300000) | (sort -n) | tail -n 2",
        "both 0 |& cat",
        "both 0 >/dev/null |& count 0",
        "both 0 1>x; both 0 1>>x; cat 0<x",
        "both 0 2>x 1>&2; cat x",
        "printf 'a\\tb\\001\\n\\n' >x; cat -e x; cat -E x",
        "diff -q a.txt a.txt && diff -c a.txt a.txt",
        "diff -q a.txt b.txt | count 1"
      })
  void aLineGivesWhatBashGives(String line) {
    ScriptResult ours = bench.run(line);
    bench.external = true;
    ScriptResult bash = bench.run("set +x; " + line);
    assertThat(ours.exitStatus()).as(ours.log()).isEqualTo(bash.exitStatus());
    assertThat(Bench.stdout(ours)).as(ours.log()).isEqualTo(Bench.stdout(bash));
  }

  @Test
  void parenthesesElsewhereAreText() {
    assertThat(bench.output("args (a) b)", "(args f(x) ( y ))"))
        .isEqualTo("[(a)][b)][f(x)][(][y][)]");
  }

  @Test
  void theCulpritInALoneSubshellIsTheLinesCulprit() {
    ScriptResult result = bench.run("(true && FileCheck check <b.txt)");
    assertThat(result.runLines().get(0).culprits().get(0).check()).isNotNull();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          (no-such-tool || true) | cat => REFUSED
          (not no-such-tool) || true => UNRESOLVED
          cat a.txt | (cat; count 0) => REFUSED
          (true => UNRESOLVED
          (true) word => UNRESOLVED
          () => UNRESOLVED
          """)
  void aSubshellHidesNoFault(String line, Ending ending) {
    assertThat(bench.run(line).ending()).isEqualTo(ending);
  }

  @Test
  void deepNestingIsRefused() {
    assertThat(bench.run("(".repeat(100_000)).problem()).contains("nested more than");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
          test `echo a` = a => backticks
          test "$(echo a)" = a => $(...)
          echo $HOME | grep / => variables, such as $HOME
          diff <(echo a) a.txt => <(...)
          for i in 1; do true; done => 'for'
          ! (false) => negation of (...)
          sleep 1 & true => '&'
          """)
  void whatIsLackingIsNamedInTheFailure(String line, String form) {
    assertThat(bench.run(line).log()).contains("the internal shell has no " + form);
  }

  @Test
  void quotedTextIsNotBlamed() {
    assertThat(bench.run("test '`$(a)$B' = \"<(\\$C\"").log()).doesNotContain("shell has no");
  }

  @Test
  void aFileSizeLimitIsInBytes() {
    Tools.require("prlimit");
    bench.output("ulimit -f 700", "not sh -c 'trap \"\" XFSZ; seq 1000 >big'");
    assertThat(bench.folder.resolve("big")).hasSize(700);
  }
}
