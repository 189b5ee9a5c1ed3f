package dev.jlit.runner.engine.explain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Tools;
import dev.jlit.runner.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TerminalOutputTest {
  private Workspace suite;

  @BeforeEach
  void createSuite(@TempDir Path folder) {
    suite = new Workspace(folder);
  }

  /** The arguments of each rerun command, as a shell splits them. */
  private static List<List<String>> reruns(String out) throws IOException {
    List<List<String>> commands = new ArrayList<>();
    for (String row : out.lines().filter(line -> line.startsWith("  rerun: jlit ")).toList()) {
      String words = row.substring("  rerun: jlit ".length());
      Process shell = new ProcessBuilder("sh", "-c", "printf '%s\\n' " + words).start();
      commands.add(new String(shell.getInputStream().readAllBytes(), UTF_8).lines().toList());
    }
    return commands;
  }

  @Test
  void aCauseIsShownOnceAndCountedUnlessTheOutputIsQuiet() {
    suite.withToml();
    for (String name : List.of("a.test", "b.test")) {
      suite.write(name, "RUN: echo level 2 | FileCheck %s", "CHECK: level 1");
    }
    assertThat(suite.jlit(".", "-j1", "--order=lexical").out())
        .containsOnlyOnce("expected: level 1")
        .contains("  the same as in s :: a.test\n  rerun: jlit b.test:1\n")
        .contains("Shared Causes (1):\n  2 tests: expected `1`, found `2`\n");
    assertThat(suite.jlit(".", "-q").out()).doesNotContain("expected", "rerun");
  }

  @Test
  void theRerunCommandHasTheParamsAndTheCellAndGetsPastEarlierFailures() throws IOException {
    suite.withPython(
        "config.substitutions.append(('%v', lit_config.params['a'] + lit_config.params['b']))");
    suite.write(
        "it's here.test", "RUN: echo %v | grep -v 2", "RUN: echo %v | grep -v 'x y2'", "RUN: true");
    String out = suite.jlit(".", "-Da=x y", "--matrix", "b=1,2", "--keep-going").out();
    List<String> second = reruns(out).get(1);
    assertThat(second).containsExactly("-Da=x y", "-Db=2", "--keep-going", "it's here.test:2");
    assertThat(suite.jlit(second.toArray(String[]::new)).out())
        .contains("0 of 3 RUN lines passed, and 1 did not run");
  }

  @Test
  void theRerunCommandGoesThroughTheBuildFolder() throws IOException {
    suite.withPython().write("src/a.test", "RUN: false");
    String roots =
        "config.test_source_root = r'%s'; config.test_exec_root = r'%s'"
            .formatted(suite.path("src"), suite.path("build"));
    suite.write("build/lit.site.cfg.py", suite.read("lit.cfg.py"), roots);
    assertThat(reruns(suite.jlit("build").out())).containsExactly(List.of("build/a.test:1"));
  }

  @Test
  void underAnExternalShellOurCheckIsExplainedInFull() {
    suite.withPython("config.test_format = lit.formats.ShTest(True)");
    suite.write("a.test", "RUN: echo level 2 | FileCheck %s", "CHECK: level 1");
    assertThat(suite.jlit(".").out()).contains("expected: level 1\n", "input 1:  level 2\n");
  }

  @Test
  void anotherFileChecksDiagnosticIsCutAroundItsCaret() {
    Tools.require("FileCheck-22");
    suite.withPython("config.test_format = lit.formats.ShTest(True)");
    suite.write(
        "a.test", "RUN: (seq -s ' ' 500; echo level 2) | FileCheck-22 %s", "CHECK: level 1");
    String out = suite.jlit(".").out();
    assertThat(out).contains("a.test:2:8: error: CHECK: expected string not found", "| level 2\n");
    assertThat(out.lines()).allMatch(line -> line.length() <= 100);
  }
}
