package dev.jlit.runner.rewrite.repair;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Tools;
import dev.jlit.runner.Workspace;
import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.engine.schedule.TestEvents;
import dev.jlit.runner.rewrite.Update;
import dev.jlit.runner.rewrite.generate.Generator;
import dev.jlit.runner.rewrite.record.Recording;
import dev.jlit.runner.rewrite.text.PendingEdits;
import dev.jlit.runner.rewrite.text.RefusedUpdateException;
import dev.jlit.runner.run.RunOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UpdaterTest {
  private Workspace suite;

  @BeforeEach
  void createSuite(@TempDir Path folder) {
    suite = new Workspace(folder).withToml("strict = false", "excludes = ['Inputs']");
  }

  private List<Update> update(RunOptions options) {
    List<Update> updates = new ArrayList<>();
    try (Session run = Session.open(suite.path(""), options)) {
      new Updater(run, suite.path(""), new Generator())
          .updateAll(
              run.run(run.selected(), TestEvents.NONE), (test, update) -> updates.add(update));
    }
    return updates;
  }

  private void assertUpdated(String before, String after) {
    suite.write("a.test", before);
    assertThat(update(suite.options())).singleElement().isInstanceOf(Update.Applied.class);
    assertThat(suite.read("a.test")).isEqualTo(after + "\n");
  }

  private void assertRefused(RunOptions options, String reason, String... lines) {
    suite.write("a.test", lines);
    String before = suite.read("a.test");
    assertThat(update(options))
        .singleElement()
        .isInstanceOfSatisfying(
            Update.Refused.class, refused -> assertThat(refused.reason()).contains(reason));
    assertThat(suite.read("a.test")).isEqualTo(before);
  }

  private void assertRefused(String reason, String... lines) {
    assertRefused(suite.options(), reason, lines);
  }

  @Test
  void aChangedFlagOfARealCompilerGivesAMinimalDiffAndStillFailsThatRun() {
    Tools.require("clang-22");
    String test =
        """
        RUN: clang-22 -### -x hip -nogpulib -nogpuinc --offload-arch=gfx942 -c %s 2>&1 | FileCheck %s
        CHECK:      "-target-cpu" "gfx90a"
        CHECK-SAME: "-o" "[[OBJECT:[^"]+]]"
        CHECK:      "-plugin-opt=mcpu=gfx90a" {{.*}}"[[OBJECT]]"
        """;
    suite.write("a.test", test);
    Workspace.Output output = suite.jlit(".", "--update-tests");
    assertThat(suite.read("a.test")).isEqualTo(test.replace("gfx90a", "gfx942") + "\n");
    assertThat(output.status()).isEqualTo(1);
    assertThat(output.out())
        .contains(
            "UPDATED: s :: a.test\n--- a.test\n", "\n+CHECK:      \"-target-cpu\" \"gfx942\"\n");
  }

  @Test
  void everyRunLineIsRepairedAndLineEndsStay() {
    String test =
        "RUN: echo a 2 | FileCheck %%s\r\nRUN: echo b 2 | FileCheck %%s --check-prefix=B\r\nCHECK: a %1$d\r\nB: b %1$d\r";
    assertUpdated(test.formatted(1), test.formatted(2));
  }

  @Test
  void partsOfASplitFileAreRepairedInTheTest() {
    String test =
        """
        RUN: split-file %s %%s %%t
        RUN: echo level 2 | FileCheck %%t/checks
        RUN: echo level 2 > %%t/out && grep . %%t/out | diff - %%t/plain
        #--- checks
        CHECK: level %s
        #--- plain
        level %2$s""";
    assertUpdated(test.formatted("", 1), test.formatted("", 2));
    String padded =
        "RUN: split-file --leading-lines %%s %%t\nRUN: echo level 2 | FileCheck %%t/c\n//--- c\nCHECK: level %s";
    assertUpdated(padded.formatted(1), padded.formatted(2));
  }

  @Test
  void theSourceFileOfADiffIsReplaced() {
    suite.write("Inputs/out.txt", "old");
    String test = "RUN: echo new > %t\nRUN: diff %t %S/Inputs/out.txt";
    assertUpdated(test, test);
    assertThat(suite.read("Inputs/out.txt")).isEqualTo("new\n");
  }

  @Test
  void ofTwoSourceFilesOnlyOneCalledExpectedIsReplaced() {
    suite.write("Inputs/a", "a").write("Inputs/b", "b").write("Inputs/b.expected", "b");
    assertRefused("either file", "RUN: diff %S/Inputs/a %S/Inputs/b");
    String test = "RUN: diff %S/Inputs/a %S/Inputs/b.expected";
    assertUpdated(test, test);
    assertThat(suite.read("Inputs/b.expected")).isEqualTo("a\n");
  }

  @Test
  void aLineThatRunLinesOrCellsNeedDifferentlyIsLeft() {
    assertRefused(
        "share it",
        "RUN: echo level 1 | FileCheck %s",
        "RUN: echo level 2 | FileCheck %s",
        "CHECK: level 1");
    suite.withToml("strict = false", "[params]", "n = '0'");
    assertRefused(
        suite.options().matrix("n", List.of("1", "2")),
        "share it",
        "RUN: echo level %{n} | FileCheck %s",
        "CHECK: level 1");
  }

  @Test
  void aFileThatAnotherTestNeedsIsLeft() {
    suite.write("Inputs/checks", "CHECK: level 1");
    String test = "RUN: echo level 2 | FileCheck %S/Inputs/checks";
    suite.write("b.test", "RUN: grep 'level 1' %S/Inputs/checks");
    assertRefused("checks is an input of `grep` at b.test:1", test);
    suite.write("b.test", "RUN: grep -r 'level 1' %S/Inputs");
    assertRefused("s :: b.test would end as FAIL", test);
    suite.write("b.test", "DEFINE: %{c} = checks", "RUN: echo level 1 | FileCheck %S/Inputs/%{c}");
    assertRefused("share it", test);
    suite.write("b.test", "UNSUPPORTED: true", "RUN: echo level 1 | FileCheck %S/Inputs/checks");
    assertRefused("cannot be tried here", test);
    assertThat(suite.read("Inputs/checks")).isEqualTo("CHECK: level 1\n");
  }

  @Test
  void testsThatShareAFileAreUpdatedTogether() {
    suite.write("Inputs/checks", "A: level 1", "B: level 1");
    suite.write("a.test", "RUN: echo level 2 | FileCheck %S/Inputs/checks --check-prefix=A");
    suite.write("b.test", "RUN: echo level 3 | FileCheck %S/Inputs/checks --check-prefix=B");
    assertThat(update(suite.options())).hasSize(2).hasOnlyElementsOfType(Update.Applied.class);
    assertThat(suite.read("Inputs/checks")).isEqualTo("A: level 2\nB: level 3\n");
  }

  @Test
  void aTestOutsideTheCommandsPathsStillProtectsAFileThatItReads() {
    suite.write("Inputs/checks", "CHECK: level 1").write("Inputs/in.txt", "by hand");
    suite.write("Inputs/own.txt", "old");
    suite.write("new/a.test", "RUN: echo level 2 | FileCheck %S/../Inputs/checks");
    suite.write("new/b.test", "RUN: echo other | diff - %S/../Inputs/in.txt");
    suite.write("new/c.test", "RUN: echo new | diff - %S/../Inputs/own.txt");
    suite.write("old/a.test", "RUN: echo level 1 | FileCheck %S/../Inputs/checks");
    suite.write("old/b.test", "RUN: wc %S/../Inputs/in.txt");
    assertThat(suite.jlit("new", "--update-tests").out()).contains("Updated 1 of 3");
    assertThat(suite.read("Inputs/checks")).isEqualTo("CHECK: level 1\n");
    assertThat(suite.read("Inputs/in.txt")).isEqualTo("by hand\n");
    assertThat(suite.read("Inputs/own.txt")).isEqualTo("new\n");
  }

  @Test
  void anInputThatOnlyAScriptOrAnIncludeNamesIsKept() {
    Tools.require("clang-22");
    suite.write("Inputs/in.h", "int x = __LINE__;");
    suite.write("edit.sh", "sed s/x/y/ \"${0%/*}/Inputs/in.h\"");
    assertRefused("edit.sh mentions", "RUN: sh %S/edit.sh | diff - %S/Inputs/in.h");
    assertRefused(
        "a.test mentions",
        "// RUN: clang-22 -E -P -x c %s | diff - %S/Inputs/in.h",
        "#include \"Inputs/in.h\"");
    assertThat(suite.read("Inputs/in.h")).isEqualTo("int x = __LINE__;\n");
  }

  @Test
  void anInputIsNeverRewrittenHoweverItIsRead() {
    suite.write("Inputs/in.txt", "by hand");
    for (String reader :
        List.of(
            "sed s/by/my/ %S/Inputs/in.txt",
            "sed s/by/my/ < %S/Inputs/in.txt",
            "sh -c 'sed s/by/my/ <%S/Inputs/../Inputs/in.txt'",
            "cd %S/Inputs && sed s/by/my/ in.txt",
            "sed s/by/my/ %S/Inputs/*.txt",
            "echo %{readfile:%S/Inputs/in.txt} more",
            "grep -rhc hand %S/Inputs")) {
      assertRefused("input", "RUN: " + reader + " > %t", "RUN: diff %S/Inputs/in.txt %t");
    }
    assertRefused("is a test", "RUN: echo other | diff %s -");
    assertRefused("left empty", "RUN: true | diff %S/Inputs/in.txt -");
    assertThat(suite.read("Inputs/in.txt")).isEqualTo("by hand\n");
  }

  @Test
  void aFileOutsideTheSuiteOrAReadOnlyOneIsLeft(@TempDir Path elsewhere) throws IOException {
    Path outside = Files.writeString(elsewhere.resolve("checks"), "CHECK: level 1");
    suite.write("Inputs/locked", "CHECK: level 1");
    Files.createSymbolicLink(suite.path("Inputs/link"), outside);
    assertRefused("not a source file", "RUN: echo level 2 | FileCheck %S/Inputs/link");
    assertThat(suite.path("Inputs/locked").toFile().setWritable(false, false)).isTrue();
    assertRefused("read-only", "RUN: echo level 2 | FileCheck %S/Inputs/locked");
    assertThat(outside).hasContent("CHECK: level 1");
  }

  @Test
  void aTestRunsTwiceMoreHoweverManyLinesFail() {
    AtomicInteger runs = new AtomicInteger();
    StringBuilder test = new StringBuilder("RUN: counted");
    for (int i = 0; i < 20; i++) {
      test.append("\nRUN: cd %S && echo level 2 | FileCheck %s --check-prefix=P" + i);
      test.append("\nP" + i + ": level 1");
    }
    suite.write("a.test", test.toString());
    update(suite.options().command("counted", call -> runs.incrementAndGet() > 3 ? 1 : 0));
    assertThat(suite.read("a.test")).doesNotContain("level 1");
    assertThat(runs).hasValue(3);
  }

  @Test
  void aComparisonThatMayFailIsLeftAndOneThatMustFailStillDoes() {
    String test =
        """
        RUN: echo other | not FileCheck %%s --check-prefix=N && echo level 2 | FileCheck %%s
        RUN: echo mode 2 | FileCheck %%s --check-prefix=N || true
        N: mode 1
        CHECK: level %d""";
    assertUpdated(test.formatted(1), test.formatted(2));
  }

  @Test
  void aCheckInParenthesesIsRepaired() {
    String test = "RUN: (echo level 2 | FileCheck %%s) && true\nCHECK: level %d";
    assertUpdated(test.formatted(1), test.formatted(2));
  }

  @Test
  void anUpdatedTestWithRetriesIsFixedAndItsDiffIsShownEvenWhenQuiet() {
    suite.write("a.test", "ALLOW_RETRIES: 1", "RUN: echo level 2 | FileCheck %s", "CHECK: level 1");
    Workspace.Output output = suite.jlit(".", "--update-tests", "-q");
    assertThat(output.out()).contains("FIXED: s :: a.test\n", "+CHECK: level 2");
    assertThat(output.status()).isZero();
  }

  @Test
  void aRefusalIsShownEvenWhenQuiet() {
    suite.write("a.test", "RUN: false");
    assertThat(suite.jlit(".", "--update-tests", "-q").out())
        .contains("NOT UPDATED: s :: a.test\n  `false` fails");
  }

  @Test
  void aGeneratedTestIsHandedToItsRegenerator() {
    Regenerator copier =
        new Regenerator() {
          @Override
          public boolean recognizes(byte[] test) {
            return new String(test, UTF_8).startsWith("generated");
          }

          @Override
          public boolean regenerate(List<Recording> cells, PendingEdits drafts, boolean split)
              throws IOException, RefusedUpdateException {
            Path source = cells.get(0).test().source();
            String output = Files.readString(cells.get(0).checks().get(0).input());
            String test = Files.readString(source).replace("old\n", output);
            drafts.edit(source, drafts.read(source), test.getBytes(UTF_8));
            return true;
          }
        };
    suite.write("a.test", "generated", "RUN: echo quite new | FileCheck %s", "CHECK: old");
    try (Session run = Session.open(suite.path(""), suite.options())) {
      new Updater(run, suite.path(""), copier)
          .updateAll(run.run(run.selected(), TestEvents.NONE), (test, update) -> {});
    }
    assertThat(suite.read("a.test")).endsWith("CHECK: quite new\n");
  }

  @Test
  void nothingIsKeptUnlessEveryLinePasses() {
    String run = "RUN: echo level 2 now | FileCheck %s";
    assertRefused("`false` fails", run, "RUN: false", "CHECK: level 1");
    assertRefused("never changed", run, "CHECK: level 1", "CHECK-NOT: now");
    assertRefused(
        "`sh` fails", "RUN: sh -c 'echo level 2; exit 1' | FileCheck %s", "CHECK: level 1");
  }

  @Test
  void theOutputOfAToolThatIgnoredAnOptionIsNoReference() {
    assertRefused(
        "is not a recognized processor",
        "RUN: sh -c \"echo \\\"'sm_1' is not a recognized processor\\\" >&2; echo level 2\" | FileCheck %s",
        "CHECK: level 1");
  }

  @Test
  void whatDiffersByRunOrMachineIsNeverWritten() {
    assertRefused(
        "from run to run", "RUN: sh -c 'echo process $$' | FileCheck %s", "CHECK: process 0");
    assertRefused(
        "temporary path",
        "RUN: echo the output goes into %t now | FileCheck %s",
        "CHECK: the output goes into /x/a.test.tmp now");
    suite.write("Inputs/out", "old");
    assertRefused("temporary path", "RUN: echo -I%S/include | diff - %S/Inputs/out");
  }

  @Test
  void anExpectedFailureIsLeft() {
    suite.write("a.test", "RUN: echo level 2 | FileCheck %s", "XFAIL: *", "CHECK: level 1");
    assertThat(update(suite.options())).isEmpty();
  }

  @Test
  void anEditMadeMeanwhileSurvives() {
    int[] runs = {0};
    RunOptions options =
        suite
            .options()
            .command(
                "editor",
                call -> {
                  if (++runs[0] == 1) {
                    suite.write("a.test", "the user's text");
                  }
                  return 0;
                });
    suite.write("a.test", "RUN: echo level 2 | FileCheck %s", "RUN: editor", "CHECK: level 1");
    assertThat(update(options)).singleElement().asString().contains("edited meanwhile");
    assertThat(suite.read("a.test")).isEqualTo("the user's text\n");
  }

  @Test
  void aSignalDuringTheLastRunPutsTheFileBack() throws InterruptedException {
    suite.write(
        "a.test",
        "RUN: echo level 2 | FileCheck %s",
        "RUN: sh -c 'if grep -q \"^CHECK: level 2\" a.test; then touch written; sleep 60; fi'",
        "CHECK: level 1");
    String before = suite.read("a.test");
    Workspace.Started jlit = suite.start(".", "--update-tests");
    Workspace.await(() -> Files.exists(suite.path("written")));
    jlit.process().destroy();
    assertThat(jlit.finish().status()).isEqualTo(143);
    assertThat(suite.read("a.test")).isEqualTo(before);
  }
}
