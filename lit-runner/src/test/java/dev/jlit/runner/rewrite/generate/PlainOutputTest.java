package dev.jlit.runner.rewrite.generate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Tools;
import java.io.IOException;
import java.nio.file.Files;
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

  private OneTestSuite test;

  @BeforeEach
  void createSuite(@TempDir Path folder) {
    test = new OneTestSuite(folder.resolve("my suite"));
    test.suite.write("Inputs/a", "one", "4", "three").write("Inputs/b", "one", "5", "three");
  }

  @Test
  void eachLineIsCheckedWholeAndNoneMayBeAdded() {
    String text = test.write(CAT_A).generate();
    assertThat(text).contains("// CHECK-NEXT: {{^}}4{{$}}\n");
    assertThat(test.generate()).isEqualTo(text);
    for (String other : List.of("one\n42\nthree", "0\none\n4\nthree", "one\n4\nthree\n0")) {
      test.suite.write("Inputs/a", other);
      assertThat(test.passes()).as(other).isFalse();
    }
  }

  @Test
  void runLinesShareWhatTheyAgreeOn() {
    test.write(CAT_A + " --check-prefixes=CHECK,A", CAT_B + " --check-prefixes=CHECK,B");
    assertThat(test.generate())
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
    assertThat(test.write(CAT_A, CAT_B).generate())
        .startsWith("refused: the RUN lines at a.test:1 and a.test:2 differ in `4`");
    assertThat(test.generate(true))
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
      test.suite.write("Inputs/a", output + "end");
      test.write(CAT_A + options, CAT_B + " --check-prefix=B");
      String text = test.generate();
      assertThat(text).doesNotStartWith("refused").doesNotContain("RUN: false", "\u001b");
      assertThat(test.generate()).isEqualTo(text);
      String llvm = "/usr/lib/llvm-22/bin/FileCheck";
      Tools.requireFile(llvm);
      assertThat(test.suite.script(llvm + options + " a.test < Inputs/a").err()).isEmpty();
    }
  }

  @Test
  void anyOutputsWithOwnPrefixesGetChecksThatTellThemApart() {
    Random random = new Random(3);
    for (int round = 0; round < 5; round++) {
      List<String> runs = new ArrayList<>();
      for (int i = 0; i < 4; i++) {
        test.suite.write(
            "Inputs/" + i, random.ints(8, 0, 3).mapToObj(n -> "v" + n).toArray(String[]::new));
        runs.add(
            "RUN: cat %%S/Inputs/%d | FileCheck %%s --check-prefixes=ALL,G%d,P%d"
                .formatted(i, i / 2, i));
      }
      assertThat(test.write(runs.toArray(String[]::new)).generate()).doesNotStartWith("refused");
      test.suite.write("Inputs/2", test.suite.read("Inputs/2") + "v1");
      assertThat(test.passes()).isFalse();
    }
  }

  @Test
  void pathsOfThisRunGiveWayToWildcards() {
    assertThat(test.write("RUN: echo %s %t | FileCheck %s").generate())
        .contains("{{[^\"]*}}a.test {{[^\"]*}}a.test.tmp")
        .doesNotContain("my suite");
  }

  @Test
  void outputThatCannotBeCheckedIsRefused() {
    assertThat(test.write("RUN: date +%%N | FileCheck %s").generate())
        .contains("differs from run to run");
    assertThat(test.write("RUN: true | FileCheck %s --allow-empty").generate())
        .contains("receives nothing at a.test:1");
    assertThat(test.write("RUN: sh -c 'echo x; false' | FileCheck %s").generate())
        .contains("`sh` fails");
    assertThat(test.write("RUN: echo x").generate()).contains("no RUN line gives its output");
    assertThat(test.write(CAT_A + " --implicit-check-not=three").generate())
        .contains("forbids the new text");
    assertThat(test.write(CAT_A, "// CHECK-NOT: three").generate())
        .contains("`CHECK-NOT: three` on line 2 forbids");
  }

  @Test
  void handWrittenLinesStayAlsoAmongGeneratedOnes() {
    test.write(CAT_A, CAT_B + " --check-prefix=HAND", "// HAND: 5").generate();
    assertThat(test.notes).containsExactly("a.test:2 is left to its hand-written checks");
    test.replace("{{^}}4{{$}}\n", "{{^}}4{{$}}\n// Why: four.\n// CHECK-NOT: bad\n");
    test.suite.write("Inputs/a", "one", "4", "new", "three");
    assertThat(test.update())
        .contains("// HAND: 5\n", "// Why: four.\n// CHECK-NOT: bad\n// CHECK-NEXT: {{^}}new")
        .doesNotContain("HAND-NEXT");
  }

  @Test
  void theChecksOfAPrefixThatIsGoneGoOnlyIfANewOneGetsThem() {
    test.write(CAT_A + " --check-prefix=OLD").generate();
    assertThat(test.replace("prefix=OLD", "prefix=NEW").generate()).doesNotContain("OLD");
    assertThat(test.replace("a | FileCheck %s --check-prefix=NEW", "b | FileCheck %s").generate())
        .contains("NEW-NEXT: {{^}}4", "CHECK-NEXT: {{^}}5");
  }

  @Test
  void linesThatOnlyLookGeneratedStay() {
    test.write(CAT_A).generate();
    String own = "// FIXME-NEXT: {{^}}5{{$}}\n// FIXME: ask\n// CHECK-NOT: {{^}}panic\n";
    test.replace("{{^}}4{{$}}\n", "{{^}}4{{$}}\n" + own);
    test.suite.write("Inputs/a", "one", "4", "four");
    assertThat(test.update()).contains(own + "// CHECK-NEXT: {{^}}four");
  }

  @Test
  void aCheckThatWeWouldNotWriteIsNotReplaced() {
    String generated = test.write(CAT_A).generate();
    test.suite.write("Inputs/a", "one", "4", "four");
    for (String own : List.of("CHECK: 4", "CHECK-NEXT: {{^}}[[#N:]]", "so CHECK-NEXT: {{^}}4")) {
      test.write(generated.replace("CHECK-NEXT: {{^}}4{{$}}", own));
      assertThat(test.update()).as(own).startsWith("refused");
    }
  }

  @Test
  void aTrialCannotReachTheSuiteThroughACopyOfItsInputs() {
    test.write(
        "RUN: rm -rf %t && cp -r %S/Inputs %t",
        "RUN: echo other > %t/a && rm %t/b", "RUN: cat %t/a | FileCheck %s");
    assertThat(test.generate()).contains("{{^}}other");
    assertThat(test.suite.read("Inputs/a")).startsWith("one");
    assertThat(test.suite.path("Inputs/b")).exists();
  }

  @Test
  void noLinkLeadsOutOfATrial() throws IOException {
    Files.createSymbolicLink(test.suite.path("Inputs/far"), test.suite.path("Inputs/a"));
    Files.createSymbolicLink(test.suite.path("Inputs/near"), Path.of("b"));
    String log = test.suite.path("../log").toString();
    test.write(
        "RUN: readlink -f \"%S/Inputs/far\" >> '" + log + "'",
        "RUN: readlink \"%S/Inputs/near\" | FileCheck %s");
    assertThat(test.generate()).contains("{{^}}b{{$}}");
    assertThat(Files.readAllLines(Path.of(log)).get(1)).endsWith("/Inputs/far");
  }

  @Test
  void aTestMayReadFilesOutsideItsSuite() {
    test.suite.write("../named", "x").write("../unnamed", "y");
    assertThat(test.write("RUN: cat %S/../named | FileCheck %s").generate()).contains("{{^}}x");
    assertThat(test.notes).isEmpty();
    assertThat(test.write("RUN: sh -c 'cat ../unnamed' | FileCheck %s").generate())
        .contains("{{^}}y");
    assertThat(test.notes).singleElement().asString().contains("tried only in its own place");
  }

  @Test
  void aTestThatForbidsGenerationIsLeftAlone() {
    for (String ban : List.of("// NOTE: Do not autogenerate", "// UTC_ARGS: --disable")) {
      assertThat(test.write(ban, CAT_A).generate()).startsWith("refused: it ");
      assertThat(test.write(ban, CAT_A, "// CHECK: one", "// CHECK-NEXT: 5").update())
          .startsWith("refused: it ");
    }
  }

  @Test
  void onlyTheFirstChecksMayRecordANewComplaint() {
    test.suite.write("Inputs/a", "a.c:1:2: warning: old", "one");
    test.write(CAT_A).generate();
    test.suite.write("Inputs/a", "a.c:3:4: warning: old", "two");
    assertThat(test.update()).contains("a.c:3:4: warning: old");
    test.suite.write("Inputs/a", "a.c:3:4: warning: old", "error: no");
    assertThat(test.update()).startsWith("refused: a new line is a complaint: error: no");
    assertThat(test.generate()).startsWith("refused: a new line is a complaint: error: no");
  }

  @Test
  void aLineMayBeOnlyAPathOrStartWithAByteOrderMark() {
    assertThat(test.write("RUN: echo %S | FileCheck %s").generate())
        .contains("{{^}}{{[^\"]+}}{{$}}");
    test.suite.write("Inputs/a", "\uFEFFone", "\uFEFFtwo");
    assertThat(test.write(CAT_A).generate()).contains("one{{$}}", "two{{$}}");
    Path llvm = Tools.requireFile("/usr/lib/llvm-22/bin/FileCheck");
    assertThat(test.suite.script(llvm + " a.test < Inputs/a").status()).isZero();
  }

  @Test
  void anAddedCheckInOurOwnFormIsNeverReplaced() {
    test.write(CAT_A).generate();
    String added = "// CHECK-NEXT: {{^}}five{{$}}\n";
    test.replace("{{^}}4{{$}}\n", "{{^}}4{{$}}\n" + added);
    assertThat(test.update()).startsWith("refused").contains("five");
    String text = test.text();
    assertThat(test.replace("{{^}}one", "{{^}}two").update()).contains("cannot tell which");
    test.suite.write("Inputs/a", "one", "4", "five", "six");
    assertThat(test.write(text).update()).containsOnlyOnce(added).contains("{{^}}six");
  }

  @Test
  void aLostMarkerIsNamed() {
    test.write(CAT_A).generate();
    assertThat(test.replace("// END jlit generate", "//").generate())
        .contains("line 3 has no partner");
  }

  @Test
  void aByteOrderMarkAndLineEndsAreKept() {
    test.suite.write(OneTestSuite.TEST, ("\uFEFF" + CAT_A + "\r\n// last").getBytes(UTF_8));
    String text = test.generate();
    assertThat(text)
        .startsWith("\uFEFF// RUN")
        .contains("// last\r\n")
        .doesNotContainPattern("[^\r]\n");
    assertThat(test.generate()).isEqualTo(text);
  }

  @Test
  void aMissingExpectedFileIsCreatedButOneThatExistsIsKept() {
    test.write("RUN: echo one > %t", "RUN: diff %t %S/Inputs/a.expected").generate();
    assertThat(test.suite.read("Inputs/a.expected")).isEqualTo("one\n");
    assertThat(test.replace("one", "two").generate()).contains("the diff at line 2 fails");
    assertThat(test.suite.read("Inputs/a.expected")).isEqualTo("one\n");
    assertThat(test.write("RUN: diff %S/Inputs/a %S/Inputs/c").generate()).startsWith("refused");
    assertThat(test.suite.path("Inputs/c")).doesNotExist();
  }

  @Test
  void aKnownWarningInOneMorePlaceIsNew() {
    test.suite.write("Inputs/a", "a.c:1:2: warning: old");
    test.write(CAT_A).generate();
    test.suite.write("Inputs/a", "a.c:1:2: warning: old", "a.c:7:2: warning: old");
    assertThat(test.update()).startsWith("refused: a new line is a complaint: a.c:7:2:");
  }
}
