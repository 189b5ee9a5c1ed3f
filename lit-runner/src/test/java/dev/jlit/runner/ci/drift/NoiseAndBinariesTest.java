package dev.jlit.runner.ci.drift;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Tools;
import dev.jlit.runner.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NoiseAndBinariesTest {
  @TempDir Path folder;
  private Workspace suite;

  @BeforeEach
  void writeSuite() {
    suite = new Workspace(folder).withToml("[params]", "v = '1'");
  }

  @Test
  void aWordThatVariesIsLeftOutAndCountedAndItsNeighbourIsNot() {
    suite.write("a.test", "RUN: sh -c 'echo process $$ gives 7'");
    suite.write("b.test", "RUN: sh -c 'echo process $$ gives %{v}'");
    Workspace.Output same = suite.jlit("diff", "a.test", "--matrix=v=1,2");
    assertThat(same.status()).as(same.out()).isZero();
    assertThat(same.out()).contains("Left out: 1 word that varies from run to run (1 command");
    assertThat(suite.jlit("diff", "b.test", "--matrix=v=1,2").out())
        .contains("1 -> ", "changes in 1");

    suite.jlit("diff", ".", "--write-snapshot=s.json");
    assertThat(suite.read("s.json")).contains("process <varies:number> gives 7");
    assertThat(suite.jlit("diff", ".", "--snapshot=s.json").status()).isZero();
    assertThat(suite.jlit("diff", ".", "--snapshot=s.json", "-Dv=2").status()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          echo Compression ratio: $1.5             | TOOL
          echo "  0.500$1 ( 50.0%) correct"        | TOOL
          echo 3 result 0x3ff000000000000$1        | TOOL
          echo error: needs LLVM version 1$1       | TOOL
          echo "[case $1]" '"a" "-b"'              | TOOL
          [ $1 = 1 ] && kill -SEGV $$; kill -ABRT $$ | not --crash TOOL
          echo $1 > $OUT                           | export OUT=%t.x; TOOL
          echo $1 > $2                             | TOOL %t.x; grep . %t.x; rm %t.x
          echo $(($3 * $1)) > $2                   | TOOL %t.x 0; cat %t.x; TOOL %t.x 1; TOOL %t.x 0
          echo result $((7 + ($1 - 1) * $$))       | TOOL
          """)
  void aChangeIsNotTakenForNoiseOrLost(String tool, String run) {
    suite.write("tool", tool).write("a.test", "RUN: " + run.replace("TOOL", "sh %S/tool %{v}"));
    assertThat(suite.jlit("diff", ".", "--matrix=v=1,2").status()).isOne();
    suite.jlit("diff", ".", "--write-snapshot=s.json");
    assertThat(suite.jlit("diff", ".", "--snapshot=s.json").status()).isZero();
    assertThat(suite.jlit("diff", ".", "--snapshot=s.json", "-Dv=2").status()).isOne();
  }

  @Test
  void aToolchainWithNoiseDoesNotDifferFromItself() {
    suite.write("a.test", "RUN: sh -c 'echo process $$'");
    assertThat(suite.jlit("diff", ".", "--matrix=v=1,1").status()).isZero();
  }

  @Test
  void aCrashEndsInTheSameWayHoweverItsProgramWasStarted() {
    suite.write("a.test", "RUN: sh -c 'kill -SEGV $$'\n".repeat(100));
    suite.jlit("diff", ".", "--write-snapshot=s.json");
    assertThat(suite.read("s.json").lines().filter(line -> line.contains("\"ending\"")))
        .hasSize(100)
        .allMatch(line -> line.contains("exit 139"));
  }

  @Test
  void aCrashInASnapshotOfTheFirstFormatStandsForAnySignal() {
    String run = "not --crash sh -c 'kill -SEGV $$'";
    suite.write("a.test", "RUN: " + run);
    suite.write(
        "s.json",
        """
        {"jlitSnapshot": 1, "tests": {"s :: a.test": {"whyCutShort": "", "commands": {"%s":
          {"ending": "crash", "jobs": [], "messages": ["error: Segmentation fault"],
           "functions": {}, "lines": [], "gap": ""}}}}}
        """
            .formatted(run));
    assertThat(suite.jlit("diff", ".", "--snapshot=s.json").status()).isZero();
  }

  @Test
  void anOutputThatVariesAsAWholeIsNotCalledUnchanged() {
    suite.write("a.test", "RUN: sh -c 'echo x >> %S/log; cat %S/log'");
    Workspace.Output output = suite.jlit("diff", ".", "--matrix=v=1,2", "-j1");
    assertThat(output.status()).isEqualTo(2);
    assertThat(output.out()).contains("no change", "Not compared: the number of lines varies");
  }

  @Test
  void anObjectIsComparedByItsSectionsInAnyCheckout() {
    Tools.require("clang-22");
    String[] test = {
      "// RUN: clang-22 -x c -O%{v} -c %s -o %t.o", "int f(int x) { return 2 * x; }"
    };
    suite.write("a.test", test).jlit("diff", "a.test", "--write-snapshot=s.json");
    Workspace moved = new Workspace(folder.resolve("else where")).withToml("[params]", "v = '1'");
    moved.write("a.test", test);
    assertThat(moved.jlit("diff", ".", "--snapshot=../s.json").status()).isZero();
    assertThat(moved.jlit("diff", ".", "--snapshot=../s.json", "-Dv=0").out())
        .containsPattern("binary +%t.o: .text has \\d+ -> \\d+ bytes");
  }

  @Test
  void theQuotesAndEscapesThatABlankInTheCheckoutNeedsAreNoChange() {
    String run = "RUN: sh %S/write %t.d %s";
    suite.write("a.test", run).write("write", "echo \"cc $2\" > $1; echo \"a.o: $2\" >> $1");
    suite.jlit("diff", "a.test", "--write-snapshot=s.json");
    Workspace moved = new Workspace(folder.resolve("else where")).withToml().write("a.test", run);
    moved.write(
        "write",
        "echo \"cc \\\"$2\\\"\" > \"$1\"; echo \"a.o: $2\" | sed 's/e w/e\\\\ w/' >> \"$1\"");
    Workspace.Output same = moved.jlit("diff", ".", "--snapshot=../s.json");
    assertThat(same.status()).as(same.out()).isZero();
  }

  @Test
  void bytesThatAreNoTextAndFilesThatNothingReadsAreCompared() {
    suite.write("a.test", "RUN: sh -c 'printf \"\\\\37%{v}\"' | cat");
    suite.write("b.test", "RUN: sh -c 'mkdir $0; echo size %{v} > $0/log' %t.dir");
    assertThat(suite.jlit("diff", ".", "--matrix=v=1,2").out())
        .contains("changes in 2 of 2", "standard output differs", "%t.dir/log: size {1 -> 2}");
  }

  @Test
  void aMatrixOfLongOutputsPassesInASmallHeapAndStillSeesTheirLastLines() {
    suite.write(
        "a.test",
        "RUN: sh -c 'seq -f \"line %%g of a long output\" 400000; echo %{v}' > %t",
        "RUN: sh -c 'cat %t' | count 400001");
    List<String> command = new ArrayList<>(Workspace.command());
    command.add(1, "-Xmx48m");
    command.addAll(List.of(".", "--matrix=v=1,2"));
    Workspace.Output output = suite.launch(command).finish();
    assertThat(output.status()).as(output.err()).isZero();
    assertThat(output.out()).contains("changes in 2 of 2", "the rest of %t differs");
  }
}
