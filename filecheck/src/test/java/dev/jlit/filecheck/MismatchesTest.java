package dev.jlit.filecheck;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class MismatchesTest {
  private static Result check(String checks, String input) {
    return FileCheck.compile(checks, Options.defaults()).check(input);
  }

  /** Each mismatch as its line and what was found; one that is not certain has a question mark. */
  private static List<String> mismatches(String checks, String input) {
    Result result = check(checks, input);
    assertThat(result.complete()).isTrue();
    return result.mismatches().stream()
        .map(m -> m.failure().check().position().line() + (m.certain() ? " " : "? ") + m.found())
        .toList();
  }

  @Test
  void oneRunFindsEachMismatchWhileTheVerdictStaysWithTheFirst() {
    String checks = "CHECK: arch sm_90\nCHECK-NOT: warning:\nCHECK: opt O2\nCHECK-NEXT: ret i32 0";
    String input = "arch sm_80\nwarning: old\nopt O3\nret i32 0\n";
    assertThat(mismatches(checks, input))
        .containsExactlyInAnyOrder("1 sm_80", "2 warning: old", "3 O3");
    assertThat(check(checks, input).failures()).hasSize(1);
    assertThat(check(checks, input).diagnostic()).containsOnlyOnce("error: CHECK");
  }

  @Test
  void aFailedDirectiveStillCapturesFromItsClosestInput() {
    String checks = "CHECK: [[R:r[0-9]+]] = load i64\nCHECK-NEXT: use [[R]]\nCHECK-NEXT: ret [[R]]";
    assertThat(mismatches(checks, "r1 = load i32\nuse r1\nret r2\n"))
        .containsExactly("1 i32", "3 r2");
  }

  @Test
  void aVariableWhoseCaptureFailedIsNotBlamed() {
    String checks = "CHECK: zebra [[R:r[0-9]+]]\nCHECK: use [[R]]\nCHECK: ret i64";
    assertThat(mismatches(checks, "top\nuse r1\nret i32\n")).containsExactly("1 ", "3 i32");
  }

  @Test
  void anInsertedOrRemovedLineIsOneMismatch() {
    String checks = "CHECK: one\nCHECK-NEXT: two\nCHECK-NEXT: three\nCHECK-NEXT: four";
    assertThat(mismatches(checks, "one\nnew\ntwo\nthree\nfour\n")).containsExactly("2 new");
    assertThat(mismatches(checks, "one\nthree\nfour\n")).containsExactly("2 ");
  }

  @Test
  void whatDependsOnALostPlaceIsNotCertain() {
    assertThat(mismatches("CHECK: zebra\nCHECK-NOT: a\nCHECK: b", "a\nb\n"))
        .containsExactly("1 ", "2? a");
  }

  @Test
  void theBlocksAfterAMissingLabelAreChecked() {
    String checks = "CHECK-LABEL: gone:\nCHECK-LABEL: g:\nCHECK: ret i32 0";
    assertThat(mismatches(checks, "g:\nret i32 1\n")).containsExactly("1 ", "3 1");
  }

  @Test
  void everyChangedLineIsFoundHoweverMuchInputFollows() {
    String checks = "CHECK: top\n" + "CHECK-NEXT: add i64\n".repeat(900);
    String input = "top\n" + "add i32\n".repeat(900) + "and so on\n".repeat(400_000);
    assertThat(mismatches(checks, input)).hasSize(900).allMatch(found -> found.endsWith(" i32"));
  }

  @Test
  void aResultSaysWhenItsMismatchesAreCut() {
    int lines = Result.MAX_MISMATCHES + 1;
    Result result =
        check(
            "CHECK: top\n" + "CHECK-NEXT: add i64\n".repeat(lines),
            "top\n" + "add i32\n".repeat(lines));
    assertThat(result.mismatches()).hasSize(Result.MAX_MISMATCHES);
    assertThat(result.complete()).isFalse();
  }

  @Test
  void exactlyTheDamagedLinesOfGeneratedChecksAreFound() {
    Random random = new Random(1);
    for (int round = 0; round < 100; round++) {
      List<String> checks = new ArrayList<>(List.of("CHECK: entry [[V0:%.*]]:"));
      List<String> input = new ArrayList<>(List.of("entry %v0:"));
      TreeSet<String> damaged = new TreeSet<>();
      for (int i = 1; i < 20; i++) {
        checks.add("CHECK-NEXT: [[V" + i + ":%.*]] = add i32 [[V" + (i - 1) + "]], " + i);
        String type = random.nextInt(4) == 0 ? "i64" : "i32";
        input.add("%v" + i + " = add " + type + " %v" + (i - 1) + ", " + i);
        if (type.equals("i64")) {
          damaged.add((i + 1) + " i64");
        }
      }
      assertThat(mismatches(String.join("\n", checks), String.join("\n", input)))
          .containsExactlyInAnyOrderElementsOf(damaged);
    }
  }

  @Test
  void equalDagsSkipOnlyWhatTheyWouldHaveDiscarded() {
    Random random = new Random(2);
    String[] patterns = {"a", "ab", "b", "aa", "{{a+}}", "{{^}}b", "[[X:a|b]]", "[[X]]b", "{{b?}}"};
    // The most verbose run reports each discarded match, and so skips none.
    Options.Builder options = Options.builder().define("X", "a").explain(false);
    Options quiet = options.build();
    Options stepwise = options.verbosity(Options.Verbosity.EVERYTHING).build();
    for (int round = 0; round < 3000; round++) {
      StringBuilder checks = new StringBuilder();
      StringBuilder input = new StringBuilder();
      for (int i = 0; i < 20; i++) {
        input.append("aab\n".charAt(random.nextInt(4)));
      }
      for (int i = random.nextInt(12); i >= 0; i--) {
        int choice = (round + random.nextInt(3) * (1 + round % 4)) % patterns.length;
        checks.append("CHECK-DAG: ").append(patterns[choice]).append('\n');
      }
      checks.append("CHECK: [[X]]");
      assertThat(searched(checks, input, quiet))
          .as("%s on %s", checks, input)
          .isEqualTo(searched(checks, input, stepwise));
    }
  }

  private static List<String> searched(CharSequence checks, CharSequence input, Options options) {
    return FileCheck.compile(checks.toString(), options).check(input.toString()).failures().stream()
        .map(failure -> failure.check() + failure.expected() + failure.searched())
        .toList();
  }

  @Test
  void anyFailureIsSurveyedToTheEndWithEachMismatchExplained() {
    Random random = new Random(3);
    String[] words = {"a", "foo", "-x", "-fa=1", "\"-o\"", "12", "é", "error:", "a-b", "\t", "\r"};
    String[] blocks = {
      "{{.*}}", "{{^}}", "{{a|b}}", "[[V:[a-z]*]]", "[[V]]", "[[#N:]]", "[[#N+1]]"
    };
    String[] kinds = {"", "-NEXT", "-NEXT", "-SAME", "-DAG", "-DAG", "-DAG", "-NOT", "-COUNT-2"};
    for (int round = 0; round < 3000; round++) {
      StringBuilder input = new StringBuilder("a\n");
      for (int i = random.nextInt(40); i > 0; i--) {
        input.append(random.nextInt(4) == 0 ? "\n" : words[random.nextInt(words.length)] + " ");
      }
      StringBuilder checks = new StringBuilder("CHECK: a");
      for (int line = random.nextInt(8); line >= 0; line--) {
        boolean label = random.nextInt(8) == 0;
        checks.append(random.nextInt(12) == 0 ? "\nCHECK-EMPTY:\nCHECK" : "\nCHECK");
        checks.append(label ? "-LABEL" : kinds[random.nextInt(kinds.length)]).append(':');
        for (int i = random.nextInt(3); i >= 0; i--) {
          String[] source = !label && random.nextInt(3) == 0 ? blocks : words;
          checks
              .append(' ')
              .append(source[random.nextInt(source.length - (source == words ? 2 : 0))]);
        }
      }
      Options.Builder options =
          Options.builder().matchFullLines(round % 7 == 0).enableVarScope(round % 5 == 0);
      if (round % 3 == 0) {
        options.implicitCheckNot("{{1[0-9]}}");
      }
      try {
        Result result =
            FileCheck.compile(checks.toString(), options.build()).check(input.toString());
        String sample = checks + "\non\n" + input;
        assertThat(result.complete()).as(sample).isTrue();
        assertThat(result.mismatches().isEmpty()).as(sample).isEqualTo(result.passed());
        assertThat(result.mismatches()).as(sample).allMatch(m -> m.failure().explanation() != null);
        assertThat(result.explanation("t", 60).isEmpty()).isEqualTo(result.passed());
      } catch (InvalidChecksException e) {
        assertThat(e).hasMessageContaining("defined earlier in the same");
      }
    }
  }
}
