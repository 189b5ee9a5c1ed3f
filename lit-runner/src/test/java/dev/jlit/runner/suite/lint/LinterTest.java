package dev.jlit.runner.suite.lint;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.jlit.runner.Workspace;
import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.util.RepositoryRoot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LinterTest {
  private static final String RUN = "// RUN: echo a | FileCheck %s --check-prefixes=CHECK,GFX9";
  private static final String LIVE = "// CHECK: a";

  private Workspace suite;

  @BeforeEach
  void createSuite(@TempDir Path folder) {
    suite =
        new Workspace(folder)
            .withToml("[features]", "amdgpu = false", "[substitutions]", "'%arch' = 'SM70'");
  }

  /** Each finding as "line severity rule". */
  private List<String> lint(String... lines) {
    suite.write("a.test", lines);
    try (Session run = Session.open(suite.path("a.test"), suite.options())) {
      return new Linter()
          .lint(run.discovered().get(0)).stream()
              .map(found -> found.line() + " " + found.severity() + " " + found.rule().id())
              .toList();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          // CHECK-NXET: b => error misspelt-directive
          // RUN: FileCheck %s --implicit-check-not='x{{(a}}' => error malformed-implicit-not
          // RUN: FileCheck %s -implicit-check-not '{{a' => error malformed-implicit-not
          // CHECk: b => error misspelt-directive
          // check-next: b => error misspelt-directive
          // CHECK : b => error misspelt-directive
          // CHECK-NEXT b => error misspelt-directive
          // CHECK; {{b}} => error misspelt-directive
          // CHECK ret void => warning misspelt-directive
          // GFX9-SAME-DAG: b => error misspelt-directive
          // CHECKNEXT: b => error misspelt-directive
          // CHECK-COUNT: b => error misspelt-directive
          f(); // CHECK-NTO: b => error misspelt-directive
          // GFX10-NOT: b => error unused-prefix
          // CHECK-GFX10: b => error unused-prefix
          // OTHER: {{b}} => error unused-prefix
          // CHEKC: b => error misspelt-directive
          // CHECK-NOT: uses {{sm_70|[[ARCH]]$}} => error variable-in-regex
          // CHECK: [[A:x[[#B+1]]]] => warning variable-in-regex
          // RUN: FileCheck %s --implicit-check-not='{{a|[[B]]}}' => error variable-in-regex
          // UN: cat %s => error misspelt-keyword
          // RUN : cat %s => error misspelt-keyword
          // RUN cat %s => error misspelt-keyword
          // REQUIRE: amdgpu => error misspelt-keyword
          // XFAIL * => error misspelt-keyword
          // Run: cat %s => warning misspelt-keyword
          // CHECK-NOT: r{{\\d+}} => error perl-escape
          // CHECK: [[R:[^\\s]+]] => warning perl-escape
          // CHECK-NOT: a\u00a0b => error non-breaking-space
          // RUN: %cland -c %s => error unknown-substitution
          // RUN: echo %{flags} => warning unknown-substitution
          // REQUIRES: amdgup => error unknown-feature
          // UNSUPPORTED: assert => warning unknown-feature
          // RUN: true \\ => error malformed-script
          """)
  void aDeadLineIsFound(String line, String finding) {
    assertThat(lint(RUN, LIVE, line)).containsExactly("3 " + finding);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "// GFX9-COUNT-2: b",
        "// CHECK{LITERAL}: {{\\d}}",
        "// CHECK: C:\\dir{{[/\\\\]d}}",
        "// COM: GFX10-NOT: b",
        "// FIXME-NOT: b",
        "// NOTE: see {{this}}",
        "// CHECK-NEXT is used because the order matters",
        "// CHECK-NOT (also: an empty range)",
        "// GFX9 has wave64",
        "// Check: that it works",
        "// Run: the usual way.",
        "// REQUIRES a GPU to work",
        "// REQUIRES: clang-19, gfx906",
        "// RUN: printf '%s %{x} %%{y}' %%abc",
        "// CHECK-NOT: {{error:|warning:}} cannot open C:\\temp",
        "// CHECK-NOT: {{[[:space:]]}}[[A]]{{\\[[a-z]]|[[]x}}",
        "GFX9 : NOCROSSREFS {",
        "// XCHECK-LABEL: b",
        "// CHECK_TEMPORARILY_DISABLED: b",
        "// RUNX: cat %s",
        "// Unsupported: DWARF4",
        "## GFX8: 0x20 - 0x10 = 16",
        "LOOP: add r0, r1",
        "std::vector<int> v; // A::b",
        "  %CHECK-NEXT = add i32 1, 2",
        "// GFX10-NOT: b jlit-ignore",
      })
  void aHarmlessLineIsLeftAlone(String line) {
    assertThat(lint(RUN, LIVE, line)).isEmpty();
  }

  @Test
  void prefixesCountAfterSubstitutionAndOnEveryBranch() {
    assertThat(
            lint(
                "DEFINE: %{check} = FileCheck %s -check-prefix",
                "RUN: %if amdgpu %{ %if x %{ %{check} A %} %else %{ %{check}=B %} %}",
                "RUN: sh -c 'true | FileCheck %s --check-prefix C'",
                "A-NOT: x",
                "B-NOT: x",
                "C-NOT: x",
                "D-NOT: x"))
        .containsExactly("7 error unused-prefix");
  }

  @Test
  void whatAConfigOrAnotherProgramMayEnableIsLeftAlone() {
    assertThat(lint("RUN: FileCheck %s --check-prefix=%arch", "SM70: a", "SM80-NOT: a")).isEmpty();
    assertThat(lint("RUN: %S/check.sh %s", "CHECK: a")).isEmpty();
    assertThat(lint("RUN: OutputCheck %s", "CHECK: a")).isEmpty();
    assertThat(lint("RUN: llvm-reduce --test=FileCheck --test-arg=%s", "CHECK: a")).isEmpty();
    assertThat(lint("RUN: python3 %s | FileCheck %s", "CHECK: a", "B-NOT: b"))
        .containsExactly("3 error unused-prefix");
  }

  @Test
  void aFaultInTheScriptHidesNoOtherFinding() {
    assertThat(lint(RUN, "REQUIRES: a &&", "DEFINE: x", LIVE, "CHECK-NXET: b"))
        .containsExactly(
            "2 error malformed-script", "3 error malformed-script", "5 error misspelt-directive");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          // CHECK-NXET: b => // CHECK-NEXT: b
          // CHECK-NEXT b => // CHECK-NEXT: b
          // CHECK : b => // CHECK: b
          // CHECK-COUNT4: b => // CHECK-COUNT-4: b
          // CHECK; {{b}} => // CHECK: {{b}}
          // RUN : cat %s => // RUN: cat %s
          // REQUIRES: amdgup => // REQUIRES: amdgpu
          //\tCHECK-NOT:  é𝔸 {{r\\d+}} => //\tCHECK-NOT:  é𝔸 {{r[0-9]+}}
          """)
  void aFixRepairsTheLine(String line, String repaired) {
    suite.write("a.test", RUN, LIVE, line);
    try (Session run = Session.open(suite.path("a.test"), suite.options())) {
      LintFinding found = new Linter().lint(run.discovered().get(0)).get(0);
      assertThat(
              new StringBuilder(line)
                  .replace(found.column() - 1, found.span().end().column() - 1, found.fix()))
          .hasToString(repaired);
    }
  }

  @Test
  void checksThatNeverReachFileCheckAreReportedOnce() {
    assertThat(lint("RUN: true", "CHECK: a", "CHECK: b")).containsExactly("2 error no-filecheck");
    suite.write("other", "CHECK: a");
    assertThat(lint("RUN: FileCheck %S/other", "CHECK: a")).containsExactly("2 error no-filecheck");
  }

  @Test
  void aCallInParenthesesEnablesItsPrefix() {
    assertThat(lint("RUN: ( echo a | FileCheck %s --check-prefix=A )", "A-NOT: b")).isEmpty();
  }

  @Test
  void theChecksThatAScriptGeneratesAreNotItsOwn() {
    suite.write("lit.toml", "suffixes = ['.py']");
    suite.write("gen.py", "# RUN: true", "print('''", "// CHECK: a", "''')");
    assertThat(suite.jlit("lint", "gen.py").status()).isZero();
  }

  @Test
  void aDeadPrefixIsReportedOnce() {
    assertThat(lint(RUN, LIVE, "// A-NOT: x", "// A-NOT: y", "// B-NOT: z"))
        .containsExactly("3 error unused-prefix", "5 error unused-prefix");
  }

  @Test
  void sarifPathsStartAtTheRootOfTheCheckout() {
    suite.write(".git/HEAD", "");
    Path root = suite.path(".git").getParent();
    assertThat(RepositoryRoot.of(root.resolve("a/b"), Map.of())).isEqualTo(root);
    assertThat(RepositoryRoot.of(root, Map.of("GITHUB_WORKSPACE", root.resolve("a").toString())))
        .isEqualTo(root.resolve("a"));
  }

  @Test
  void aNeighbourMayUseTheChecks() {
    suite.write("b.test", "RUN: echo a | FileCheck %S/a.test --check-prefix=SHARED");
    assertThat(lint(RUN, LIVE, "// SHARED-NOT: b")).isEmpty();
  }

  @Test
  void onlyAnEndInProseHidesRunLinesByAccident() {
    assertThat(lint("RUN: true", "// up to the END.", "RUN: false"))
        .containsExactly("2 error hidden-run");
    assertThat(lint("RUN: true", "// END.", "RUN: false")).isEmpty();
  }

  @Test
  void aMarkerSilencesOnlyItsLineAndItsRules() {
    assertThat(lint(RUN, LIVE, "// jlit-ignore[unused-prefix]", "// A-NOT: x", "// A-NOT: y"))
        .containsExactly("5 error unused-prefix");
    assertThat(lint(RUN, LIVE, "// jlit-ignore[perl-escape]", "// A-NOT: x")).hasSize(1);
    assertThat(lint(RUN, LIVE, "// A-NOT: x", "// jlit-ignore-file[unused-prefix]")).isEmpty();
  }

  @Test
  void randomLinesNeverBreakTheLinter() {
    List<String> pieces =
        List.of(
            "CHECK",
            "-NOT",
            "-",
            ":",
            " ",
            "//",
            "{{",
            "}}",
            "[[",
            "\\",
            "d",
            "RUN",
            "%",
            "\n",
            ";",
            "_",
            "{LITERAL}",
            "COUNT");
    Random random = new Random(3);
    for (int i = 0; i < 60; i++) {
      StringBuilder text = new StringBuilder();
      random.ints(300, 0, pieces.size()).forEach(index -> text.append(pieces.get(index)));
      assertThat(lint(RUN, "// CHECk: a", "// END.", text.toString()))
          .contains("2 error misspelt-directive");
    }
  }

  @Test
  void anErrorFailsTheTestExceptUnderAPythonConfig() throws IOException {
    TestResult result =
        suite.write("a.test", RUN, LIVE, "GFX9: ", "XFAIL: *", "CHECK-NXET: b").runOne();
    assertThat(result.code()).isEqualTo(ResultCode.FAIL);
    assertThat(result.note()).contains("a.test:5:1: error: ").endsWith("[misspelt-directive]");

    suite.write("a.test", "RUN: echo a | FileCheck %s", LIVE, "CHECK-NXET: b");
    assertThat(suite.jlit("--no-strict", ".").status()).isZero();
    Files.delete(suite.path("lit.toml"));
    assertThat(suite.jlit("a.test").status()).isEqualTo(1);
    assertThat(suite.withPython().jlit(".").status()).isZero();
    assertThat(suite.jlit("--strict", ".").status()).isEqualTo(1);
  }

  @Test
  void sarifKeepsBracesAndNamesLiteral() {
    suite.write("a:#.test", "RUN: echo %{nothing} | FileCheck %s", "CHECK: x");
    assertThat(suite.jlit("lint", "--format=sarif", ".").out())
        .contains("%{{nothing}}", "\"uri\": \"a%3A%23.test\"", "\"uriBaseId\": \"%SRCROOT%\"");
  }

  @Test
  void theCommandPrintsTextOrSarifAndRunsNothing() {
    suite.write("a b.test", "RUN: touch ran | FileCheck %s", "  // CHECK-NXET: b");
    Workspace.Output text = suite.jlit("lint", ".");
    assertThat(text.status()).isEqualTo(1);
    assertThat(text.out()).startsWith("a b.test:2:6: error: ").hasLineCount(1);

    JsonObject sarif =
        JsonParser.parseString(suite.jlit("lint", "--format=sarif", ".").out()).getAsJsonObject();
    assertThat(sarif.getAsJsonArray("runs").get(0).getAsJsonObject().get("results").toString())
        .contains("\"ruleId\":\"misspelt-directive\"", "\"uri\":\"a%20b.test\"", "\"startLine\":2");
    assertThat(sarif.toString()).contains("$schema", "fullDescription", "\"help\"", "columnKind");
    assertThat(suite.path("ran")).doesNotExist();
  }
}
