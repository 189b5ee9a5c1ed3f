package dev.jlit.runner.generate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Tools;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlainOutputTest {
  private static final String CAT_A = "// RUN: cat %S/Inputs/a | FileCheck %s";
  private static final String CAT_B = "// RUN: cat %S/Inputs/b | FileCheck %s";

  private Bench bench;

  @BeforeEach
  void createSuite(@TempDir Path folder) {
    bench = new Bench(folder.resolve("my suite"));
    bench.suite.write("Inputs/a", "one", "4", "three").write("Inputs/b", "one", "5", "three");
  }

  @Test
  void eachLineIsCheckedWholeAndNoneMayBeAdded() {
    String text = bench.write(CAT_A).generate();
    assertThat(text).contains("// CHECK-NEXT: {{^}}4{{$}}\n");
    assertThat(bench.generate()).isEqualTo(text);
    for (String other : List.of("one\n42\nthree", "0\none\n4\nthree", "one\n4\nthree\n0")) {
      bench.suite.write("Inputs/a", other);
      assertThat(bench.passes()).as(other).isFalse();
    }
  }

  @Test
  void runLinesShareWhatTheyAgreeOn() {
    bench.write(CAT_A + " --check-prefixes=CHECK,A", CAT_B + " --check-prefixes=CHECK,B");
    assertThat(bench.generate())
        .contains(
            """
            // CHECK: {{^}}one{{$}}
            // A-NEXT: {{^}}4{{$}}
            // B-NEXT: {{^}}5{{$}}
            // CHECK-NEXT: {{^}}three{{$}}
            """);
  }

  @Test
  void aDifferenceThatNoPrefixCanHoldIsAnErrorUntilPrefixesAreAdded() {
    assertThat(bench.write(CAT_A, CAT_B).generate())
        .startsWith("refused: the RUN lines at a.test:1 and a.test:2 differ in `4`");
    assertThat(bench.generate(true))
        .contains("FileCheck --check-prefixes=CHECK,CHECK2 %s", "CHECK2-NEXT: {{^}}5");
  }

  @Test
  void anyTextStaysTextAndLlvmsFileCheckAgrees() {
    List<String> pieces =
        List.of(
            "{",
            "}",
            "[",
            "]",
            "{{",
            "[[",
            "]]",
            "\\",
            " ",
            "\t",
            "\n",
            "RUN: false",
            "END.",
            "*/",
            "CHECK:",
            "B-NOT: ",
            "COM: ",
            "XFAIL: *",
            "$",
            ".*",
            "%s",
            "\u00e9",
            "\u001b",
            "x",
            "#",
            "END jlit generate");
    Random random = new Random(7);
    for (String options : List.of("", " --strict-whitespace --match-full-lines")) {
      StringBuilder output = new StringBuilder("start");
      for (int i = 0; i < 3000; i++) {
        output.append(pieces.get(random.nextInt(pieces.size())));
      }
      bench.suite.write("Inputs/a", output + "end");
      bench.write(CAT_A + options, CAT_B + " --check-prefix=B");
      String text = bench.generate();
      assertThat(text).doesNotStartWith("refused").doesNotContain("RUN: false", "\u001b");
      assertThat(bench.generate()).isEqualTo(text);
      String llvm = "/usr/lib/llvm-22/bin/FileCheck";
      Tools.requireFile(llvm);
      assertThat(bench.suite.script(llvm + options + " a.test < Inputs/a").err()).isEmpty();
    }
  }

  @Test
  void anyOutputsWithOwnPrefixesGetChecksThatTellThemApart() {
    Random random = new Random(3);
    for (int round = 0; round < 5; round++) {
      List<String> runs = new ArrayList<>();
      for (int i = 0; i < 4; i++) {
        bench.suite.write(
            "Inputs/" + i, random.ints(8, 0, 3).mapToObj(n -> "v" + n).toArray(String[]::new));
        runs.add(
            "RUN: cat %%S/Inputs/%d | FileCheck %%s --check-prefixes=ALL,G%d,P%d"
                .formatted(i, i / 2, i));
      }
      assertThat(bench.write(runs.toArray(String[]::new)).generate()).doesNotStartWith("refused");
      bench.suite.write("Inputs/2", bench.suite.read("Inputs/2") + "v1");
      assertThat(bench.passes()).isFalse();
    }
  }

  @Test
  void pathsOfThisRunGiveWayToWildcards() {
    assertThat(bench.write("RUN: echo %s %t | FileCheck %s").generate())
        .contains("{{[^\"]*}}a.test {{[^\"]*}}a.test.tmp")
        .doesNotContain("my suite");
  }

  @Test
  void outputThatCannotBeCheckedIsRefused() {
    assertThat(bench.write("RUN: date +%%N | FileCheck %s").generate())
        .contains("differs from run to run");
    assertThat(bench.write("RUN: true | FileCheck %s --allow-empty").generate())
        .contains("receives nothing at a.test:1");
    assertThat(bench.write("RUN: sh -c 'echo x; false' | FileCheck %s").generate())
        .contains("`sh` fails");
    assertThat(bench.write("RUN: echo x").generate()).contains("no RUN line gives its output");
    assertThat(bench.write(CAT_A + " --implicit-check-not=three").generate())
        .contains("forbids the new text");
    assertThat(bench.write(CAT_A, "// CHECK-NOT: three").generate())
        .contains("`CHECK-NOT: three` on line 2 forbids");
  }

  @Test
  void handWrittenLinesStayAlsoAmongGeneratedOnes() {
    bench.write(CAT_A, CAT_B + " --check-prefix=HAND", "// HAND: 5").generate();
    bench.replace("{{^}}4{{$}}\n", "{{^}}4{{$}}\n// Why: four.\n// CHECK-NOT: bad\n");
    bench.suite.write("Inputs/a", "one", "4", "new", "three");
    assertThat(bench.update())
        .contains("// HAND: 5\n", "// Why: four.\n// CHECK-NOT: bad\n// CHECK-NEXT: {{^}}new")
        .doesNotContain("HAND-NEXT");
  }

  @Test
  void theChecksOfAPrefixThatIsGoneGoToo() {
    bench.write(CAT_A + " --check-prefix=OLD").generate();
    assertThat(bench.replace("prefix=OLD", "prefix=NEW").generate()).doesNotContain("OLD");
  }

  @Test
  void anUpdateAcceptsNoNewComplaint() {
    bench.write(CAT_A).generate();
    bench.suite.write("Inputs/a", "one", "error: no");
    assertThat(bench.update()).isEqualTo("refused: a new line is a complaint: error: no");
  }

  @Test
  void aLostMarkerIsNamed() {
    bench.write(CAT_A).generate();
    assertThat(bench.replace("// END jlit generate", "").generate())
        .contains("line 3 has no partner");
  }

  @Test
  void aByteOrderMarkAndLineEndsAreKept() {
    bench.suite.write(Bench.TEST, ("\uFEFF" + CAT_A + "\r\n// last").getBytes(UTF_8));
    String text = bench.generate();
    assertThat(text)
        .startsWith("\uFEFF// RUN")
        .contains("// last\r\n")
        .doesNotContainPattern("[^\r]\n");
    assertThat(bench.generate()).isEqualTo(text);
  }

  @Test
  void aMissingExpectedFileIsCreatedButOneThatExistsIsKept() {
    bench.write("RUN: echo one > %t", "RUN: diff %t %S/Inputs/a.expected").generate();
    assertThat(bench.suite.read("Inputs/a.expected")).isEqualTo("one\n");
    assertThat(bench.replace("one", "two").generate()).contains("the diff at line 2 fails");
    assertThat(bench.suite.read("Inputs/a.expected")).isEqualTo("one\n");
    assertThat(bench.write("RUN: diff %S/Inputs/a %S/Inputs/c").generate()).startsWith("refused");
    assertThat(bench.suite.path("Inputs/c")).doesNotExist();
  }
}
