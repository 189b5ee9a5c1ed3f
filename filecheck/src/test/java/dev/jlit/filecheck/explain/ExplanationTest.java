package dev.jlit.filecheck.explain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.filecheck.Failure;
import dev.jlit.filecheck.FileCheck;
import dev.jlit.filecheck.InvalidChecksException;
import dev.jlit.filecheck.Options;
import dev.jlit.filecheck.cli.FileCheckCommand;
import dev.jlit.filecheck.explain.Explanation.Cause;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExplanationTest {
  private static final String IR =
      """
      define i32 @foo(i32 %a, i32 %b) {
        %add = add nsw i32 %a, %b
        %mul = mul nsw i32 %add, 3
        %sub = sub i32 %mul, %a
        ret i32 %sub
      }
      define void @bar(ptr %p) {
        store i32 0, ptr %p, align 4
        call void @Baz(i32 1,i32 2)
        ret void
      }
      """;

  private static Explanation explain(String checks, String input, Options.Builder options) {
    return FileCheck.compile(checks, options.build()).check(input).failures().get(0).explanation();
  }

  private static Explanation explain(String checks, String input) {
    return explain(checks, input, Options.builder());
  }

  private static String text(String checks, String input) {
    return String.join("\n", explain(checks, input).rows("t")) + "\n";
  }

  @Test
  void aLongCommandIsCutToTheArgumentsThatMatter() {
    String filler = " \"-fsome-other-flag\"".repeat(60);
    String job = "\"-cc1\"" + filler + " \"-target-cpu\" \"sm_35\"" + filler;
    assertThat(text("CHECK: \"-cc1\"\nCHECK-SAME: \"-target-cpu\" \"sm_52\"", job))
        .isEqualTo(
            """
            t:2: CHECK-SAME: no match; the closest is on input line 1
              expected:                         "-target-cpu" "sm_52"
                                                               ^^^^^
              input 1:  ... "-fsome-other-flag" "-target-cpu" "sm_35" "-fsome-other-flag" ...
                                                               ^^^^^
            """);
  }

  @Test
  void aWildcardSpansALongLine() {
    String job = "\"/bin/clang\" \"-cc1\"" + " \"-x\" \"y\"".repeat(250) + " \"-cpu\" \"sm_35\"";
    assertThat(explain("CHECK: \"-cc1\"{{.*}}\"-cpu\" \"sm_52\"", job).closest().differences())
        .containsExactly(new Comparison.Piece(Comparison.Verdict.TEXT, "sm_52", "sm_52", "sm_35"));
  }

  @Test
  void aVariableIsShownWithItsValueAndWhereItWasCaptured() {
    assertThat(text("CHECK: [[A:%[a-z]+]] = add\nCHECK: sub i32 [[A]], %a", IR))
        .isEqualTo(
            """
            t:2: CHECK: only the value of [[A]] differs
              check:    sub i32 [[A]], %a
              expected:        sub i32 %add, %a
                                       ^^^^
              input 4:  %sub = sub i32 %mul, %a
                                       ^^^^
              note:     A is "%add", captured at line 1
            """);
  }

  @Test
  void eachCauseIsNamed() {
    Map<String, String> summaries = new LinkedHashMap<>();
    summaries.put(
        "CHECK: mul\nCHECK: add nsw", "the text is on input line 2, before the previous match");
    summaries.put(
        "CHECK: add nsw\nCHECK-NEXT: sub i32",
        "the text is on input line 4, but must be on line 3");
    summaries.put(
        "CHECK: add nsw\nCHECK-SAME: mul", "the text is on input line 3, but must be on line 2");
    summaries.put(
        "CHECK-DAG: mul nsw\nCHECK-DAG: mul nsw",
        "its match on input line 3 is already taken by CHECK-DAG at line 1");
    summaries.put(
        "CHECK-LABEL: @foo\nCHECK: store i32\nCHECK-LABEL: @bar",
        "the text is on input line 8, past the next label on line 7");
    summaries.put("CHECK: call void @baz", "only the case differs on input line 9");
    summaries.put("CHECK: (i32 1, i32 2)", "only blanks differ on input line 9");
    summaries.put("CHECK: ret\u00A0void", "the check has a non-breaking space, <U+00A0>");
    summaries.put("CHECK-COUNT-3: nsw", "found only 2 of 3 matches");
    summaries.put("CHECK-NOT: store", "forbidden text is on input line 8");
    summaries.put("CHECK: ret [[X]]", "undefined variable: X");
    summaries.put("CHECK: @foo\nCHECK-EMPTY:", "input line 2 is not empty");
    summaries.put("CHECK: zebra", "no match; `zebra` is absent from input lines 1 to 11");
    summaries.put("CHECK: ret void\nCHECK: }\nCHECK: zebra", "no match; the input ends here");
    summaries.forEach(
        (checks, summary) ->
            assertThat(explain(checks, IR).summary()).as(checks).isEqualTo(summary));
  }

  @Test
  void anOptionThatIsNotThereIsAbsentAndNotLikeAnother() {
    String job =
        "\"-cc1\" \"-main-file-name\" \"cuda-no-threadsafe-statics.cu\" \"-Werror=atomic\"";
    assertThat(explain("CHECK: \"-fno-threadsafe-statics\"", job).summary())
        .isEqualTo("no match; `-fno-threadsafe-statics` is absent from input line 1");
    assertThat(explain("CHECK: \"-main-file-name\" {{.*}} \"-fatomic\"", job).changes())
        .containsExactly(new Change(Change.Sort.ABSENT, "-fatomic", ""));
  }

  @Test
  void changesAreWholeWordsWhereverTheyStand() {
    Map<String, String> phrases = new LinkedHashMap<>();
    phrases.put("cc -fa-b -fa-c in|cc -fa-b -fa-extra -fa-c in", "`-fa-extra` is extra");
    phrases.put(
        "\"-a\" \"-b\" \"-c\" \"-d\"|\"-a\" \"-b\" \"-new\" \"-c\" \"-d\"", "`-new` is extra");
    phrases.put("add nsw i32|add i32", "`nsw` is absent");
    phrases.put("amdgcn-amdhsa-unknown-gfx906|amdgcn-amdhsa-gfx906", "`unknown` is absent");
    phrases.put("reg b32 %r<5>;|reg b32 %r<6>;", "expected `%r<5>`, found `%r<6>`");
    phrases.put("link -o a.bc|link a.bc -o b.bc", "`-o` has moved");
    phrases.forEach(
        (pair, phrase) -> {
          String[] sides = pair.split("[|]", -1);
          assertThat(explain("CHECK: " + sides[0], sides[1]).changes())
              .as(pair)
              .map(Change::phrase)
              .containsExactly(phrase);
        });
  }

  @Test
  void aLineThatIsGoneOrNewIsToldFromAChangedOneThoughItsNeighboursDifferToo() {
    String checks = "CHECK: {\nCHECK-NEXT: .reg .b16 %rs<2>;\nCHECK-NEXT: .reg .b32 %r<2>;";
    assertThat(explain(checks, "{\n.reg .b32 %r<3>;\nret;\n").summary())
        .contains("its line is absent");
    assertThat(
            explain(checks, "{\n.reg .pred %p<2>;\n.reg .b16 %rs<4>;\n.reg .b32 %r<3>;").summary())
        .contains("input line 2 is extra");
    assertThat(explain(checks, "{\n.reg .b16 %rs<4>;\n.reg .b32 %r<3>;").difference())
        .isEqualTo("expected `%rs<2>`, found `%rs<4>`");
  }

  @Test
  void aPartOfAWordProvesNoOrder() {
    assertThat(explain("CHECK: -Wall\nCHECK: link", "-mlinker -mno-link -Wall\nld\n").cause())
        .isEqualTo(Cause.ABSENT);
  }

  @Test
  void shorteningKeepsTheDifferenceOfTwoLongPaths() {
    String folder = "/opt" + "/vendor".repeat(20);
    String input = folder + "/a/\n" + "use this file " + folder + "/b/ockl.bc\n";
    assertThat(text("CHECK: [[D:/opt.*]]\nCHECK: use this file [[D]]ockl.bc", input))
        .contains("/a/ockl.bc", "/b/ockl.bc");
  }

  @Test
  void optionsHaveCausesOfTheirOwn() {
    assertThat(explain("CHECK: ret i32", IR, Options.builder().matchFullLines(true)).cause())
        .isEqualTo(Cause.PARTIAL_LINE);
    assertThat(explain("CHECK: a b", "a\tb", Options.builder().strictWhitespace(true)).cause())
        .isEqualTo(Cause.BLANKS);
  }

  @Test
  void aMatchInAnotherBlockDoesNotHideACloseOneHere() {
    Explanation explanation =
        explain(
            "CHECK-LABEL: f:\nCHECK: ret i32 0\nCHECK-LABEL: g:", "f:\nret i32 1\ng:\nret i32 0\n");
    assertThat(explanation.closest().line()).isEqualTo(2);
    assertThat(explanation.notes())
        .containsExactly("it does match on input line 4, past the next label");
  }

  @Test
  void theClosestPlaceLeavesRoomForTheNextCheck() {
    String checks = "CHECK: -cpu gfx900\nCHECK: -cpu gfx906";
    assertThat(explain(checks, "-cpu gfx1030\n-cpu gfx906\n").closest().line()).isEqualTo(1);
  }

  @Test
  void onlyTheFlagAddsToWhatTheCommandPrints(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("c"), "CHECK: ret i64\n");
    assertThat(stderr(folder, "c", "--explain"))
        .startsWith(
            stderr(folder, "c") + "\nc:1: CHECK: no match; the closest is on input line 5\n");
  }

  private static String stderr(Path folder, String... args) {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    FileCheckCommand.run(
        List.of(args), folder, Map.of(), new ByteArrayInputStream(IR.getBytes(UTF_8)), err, err);
    return err.toString(UTF_8);
  }

  @Test
  void aHugeLineIsSearchedInPieces() {
    String line = "word ".repeat(100_000) + "needle number 7 " + "word ".repeat(100_000);
    assertThat(explain("CHECK: needle number 8", line).closest().differences().get(0).actual())
        .isEqualTo("7");
  }

  @Test
  void anyFailureIsExplainedInRowsThatAreSafeAndWhosePiecesAreTheWholePattern() {
    Random random = new Random(1);
    String[] words = {
      "a",
      "ab",
      "B",
      "1",
      "22",
      " ",
      " ",
      "\"",
      "-",
      "é",
      "\u00A0",
      "\u001b",
      "😀",
      "long_word_".repeat(9)
    };
    String[] blocks = {
      "{{.*}}",
      "{{a|b}}",
      "{{^}}",
      "{{$}}",
      "[[V:[a-z]*]]",
      "[[V]]",
      "[[#N:]]",
      "[[#N+1]]",
      "{{(a)\\1}}"
    };
    String[] kinds = {"", "", "-NEXT", "-SAME", "-DAG", "-DAG", "-NOT", "-COUNT-2"};
    int compared = 0;
    for (int round = 0; round < 3000; round++) {
      StringBuilder input = new StringBuilder("a");
      for (int i = random.nextInt(40); i > 0; i--) {
        input.append(random.nextInt(7) == 0 ? "\n" : words[random.nextInt(words.length)]);
      }
      StringBuilder checks = new StringBuilder("CHECK: a");
      for (int line = random.nextInt(3); line >= 0; line--) {
        checks.append("\nCHECK").append(kinds[random.nextInt(kinds.length)]).append(": ");
        for (int i = random.nextInt(5); i >= 0; i--) {
          String[] source = random.nextInt(4) == 0 ? blocks : words;
          checks.append(source[random.nextInt(source.length)]);
        }
      }
      Options.Builder options =
          Options.builder().ignoreCase(round % 5 == 0).strictWhitespace(round % 7 == 0);
      compared +=
          examine(
              checks.toString(), input.toString(), options.matchFullLines(round % 11 == 0).build());
    }
    assertThat(compared).isGreaterThan(200);
  }

  /** Returns 1 if there was a comparison to examine. */
  private static int examine(String checks, String input, Options options) {
    List<Failure> failures;
    try {
      failures = FileCheck.compile(checks, options).check(input).failures();
    } catch (InvalidChecksException e) {
      return 0;
    }
    if (failures.isEmpty()) {
      return 0;
    }
    assertThat(FileCheck.compile(checks, options).check(input).mismatches())
        .as(checks)
        .isNotEmpty();
    Explanation explanation = failures.get(0).explanation();
    assertThat(explanation.rows("t"))
        .as(checks)
        .hasSizeLessThan(14)
        .allMatch(row -> row.equals(Terminal.harmless(row)));
    assertThat(explanation.rows("t").stream().skip(1))
        .allMatch(row -> row.length() <= Terminal.WIDTH);
    if (explanation.closest() == null) {
      return 0;
    }
    List<Comparison.Piece> pieces = explanation.closest().pieces();
    assertThat(String.join("", pieces.stream().map(Comparison.Piece::written).toList()))
        .isEqualTo(explanation.pattern());
    assertThat(input.replaceAll(" +", " "))
        .contains(
            String.join("", pieces.stream().map(Comparison.Piece::actual).toList())
                .replaceAll(" +", " "));
    return 1;
  }
}
