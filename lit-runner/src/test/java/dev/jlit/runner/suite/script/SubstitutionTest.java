package dev.jlit.runner.suite.script;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.TestResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SubstitutionTest {
  private Path root;
  private Workspace suite;

  @BeforeEach
  void createSuite(@TempDir Path folder) throws IOException {
    root = folder.toRealPath();
    suite =
        new Workspace(root)
            .withToml(
                "strict = false",
                "[features]",
                "on = true",
                "[substitutions]",
                "'%{outer}' = '<%{inner}>'",
                "'%{inner}' = 'in'",
                "'%{late}' = '%{inner}'",
                "'%percent' = '%%s'");
  }

  private String printedBy(String... lines) {
    TestResult result = suite.write("a.test", lines).runOne();
    assertThat(result.code()).as(result.log()).isEqualTo(ResultCode.PASS);
    return result.runLines().get(0).commands().get(0).stdout().strip();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %s %S %p %/s                              | /R/a.test /R /R /R/a.test
          %t %T %:t                                 | /R/Output/a.test.tmp /R/Output R/Output/a.test.tmp
          %basename_t %{s:basename} %{t:stem}       | a.test a.test a.test
          %{s:stem}                                 | a
          %{pathsep} %{fs-sep} %{fs-src-root}       | : / /
          %{t:real} %{/S:regex_replacement}         | /R/Output/a.test.tmp /R
          %% %%s %%%s 100% %unknown %percent        | % %s %/R/a.test 100% %unknown %s
          %{outer} %{late}                          | <in> %{inner}
          %if on %{a%} %else %{b%}c                 | ac
          %if !on %{a%} %else %{%if on %{%s%}%}     | /R/a.test
          x%if off %{a%} y %%if %iffy               | x y %if %iffy
          """)
  void wordsExpandAsInLit(String words, String expected) {
    assertThat(printedBy("RUN: echo '" + words + "'"))
        .isEqualTo(expected.replace("R", root.toString().substring(1)));
  }

  @Test
  void definitionsExpandFirstAndKeepTheirPlaceWhenRedefined() {
    assertThat(
            printedBy(
                "DEFINE: %{flag} = 1",
                "DEFINE: %{all} = %{flag} %{outer} %{pathsep}",
                "REDEFINE: %{flag} = \\2",
                "REDEFINE: %{inner} = new",
                "REDEFINE: %{pathsep} = +",
                "RUN: echo '%{all}'"))
        .isEqualTo("\\2 <new> +");
  }

  @Test
  void realPathsResolveSymbolicLinks() throws IOException {
    Files.createSymbolicLink(root.resolve("Output"), Files.createDirectory(root.resolve("real")));
    assertThat(printedBy("RUN: echo %{t:real}")).isEqualTo(root + "/real/a.test.tmp");
  }

  @Test
  void aPathThatLooksLikeASubstitutionStaysAsItIs() {
    TestResult result =
        suite.write("%t %% & @.test", "RUN: echo %s %{/s:regex_replacement}").runOne();
    assertThat(result.runLines().get(0).commands().get(0).argv())
        .containsExactly("echo", root + "/%t %% & @.test", root + "/%t %% \\& \\@.test");
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '`',
      textBlock =
          """
          DEFINE: %{inner} = x,             is already defined
          REDEFINE: %{never} = x,           is not defined yet
          RUN: echo %if on x,               needs '%{'
          RUN: echo %if on %{ x,            not closed
          RUN: echo %if on %{%} %else x,    %else needs
          """)
  void aFaultLeavesTheTestUnresolvedBeforeAnythingRuns(String line, String cause) {
    TestResult result = suite.write("a.test", "RUN: touch ran", line).runOne();
    assertThat(result.code()).isEqualTo(ResultCode.UNRESOLVED);
    assertThat(result.note()).startsWith(root + "/a.test:2: ").contains(cause);
    assertThat(suite.path("ran")).doesNotExist();
  }

  @Test
  void recursiveExpansionStopsAtItsLimit() throws IOException {
    Files.delete(suite.path("lit.toml"));
    suite.withPython("config.recursiveExpansionLimit = 2");
    assertThat(printedBy("DEFINE: %{a} = %{b}", "DEFINE: %{b} = done", "RUN: echo %{a}"))
        .isEqualTo("done");
    assertThat(suite.write("a.test", "DEFINE: %{a} = x%{a}", "RUN: echo %{a}").runOne().note())
        .contains("recursiveExpansionLimit (2)");
  }
}
