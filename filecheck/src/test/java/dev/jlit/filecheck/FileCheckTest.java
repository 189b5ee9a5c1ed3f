package dev.jlit.filecheck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.jlit.filecheck.Failure.Cause;
import dev.jlit.filecheck.Failure.Variable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.AssertionFailedError;

class FileCheckTest {
  private static Result check(String checks, String input) {
    return FileCheck.compile(checks, Options.defaults()).check(input);
  }

  private static Failure onlyFailure(String checks, String input) {
    List<Failure> failures = check(checks, input).failures();
    assertThat(failures).hasSize(1);
    return failures.get(0);
  }

  private static Span span(int line, int from, int to) {
    return new Span(new Position(line, from), new Position(line, to));
  }

  @Test
  void aPassHasNothingToSay() {
    assertThat(check("CHECK: add [[R:r.]]\nCHECK-NEXT: ret [[R]]", "add r1\nret r1\n"))
        .isEqualTo(new Result(Result.Status.PASSED, "<checks>", "<input>", List.of(), null, ""));
  }

  @Test
  void theAssertionExplainsEachMismatchAndGivesAnIdeBothTexts() {
    assertThatThrownBy(
            () ->
                FileCheck.assertMatches(
                    "CHECK: add {{r.}}, i64\nCHECK: opt O2", "x = add r1, i32\nopt O3\n"))
        .hasMessageStartingWith("<checks>:1: CHECK: no match; the closest is on input line 1")
        .hasMessageContainingAll(
            "line 2: expected `O2`, found `O3`",
            "<checks>:1:8: error: CHECK: expected string not found in input")
        .isInstanceOfSatisfying(
            AssertionFailedError.class,
            error -> {
              assertThat(error.getExpected().getValue()).isEqualTo("x = add r1, i64\nopt O2");
              assertThat(error.getActual().getValue()).isEqualTo("x = add r1, i32\nopt O3");
            });
  }

  @Test
  void checksThatFollowOneAnotherShareNothingThatDiffers() {
    Options strict = Options.builder().strictWhitespace(true).build();
    assertThat(FileCheck.compile("CHECK: a  b", Options.defaults()).check("a b").passed()).isTrue();
    assertThat(FileCheck.compile("CHECK: a  b", strict).check("a b").passed()).isFalse();
    assertThat(FileCheck.compile("CHECK: a  c", strict).check("a  b").passed()).isFalse();
  }

  @Test
  void eachOfManyPrefixesFindsItsOwnLinesAndNoCommentedOne() {
    StringBuilder checks = new StringBuilder();
    for (int n = 1000; n < 1300; n++) {
      checks.append("RUN: x P%1$d: no\nCOM: P%1$d: no\nP%1$d: v%1$d\n".formatted(n));
    }
    for (int n = 1000; n < 1300; n++) {
      Options options = Options.builder().checkPrefixes("P" + n).build();
      FileCheck own = FileCheck.compile(checks.toString(), options);
      assertThat(own.check("v" + n).passed()).isTrue();
      assertThat(own.check("no").failures().get(0).check().position().line())
          .isEqualTo(3 * (n - 999));
    }
  }

  @Test
  void aGroupLargeEnoughToIndexItsInputMissesNothing() {
    StringBuilder checks = new StringBuilder();
    StringBuilder input = new StringBuilder();
    for (int n = 0; n < 2000; n++) {
      checks.append("CHECK-DAG: {{[0-9]+}} kernel_" + (1999 - n) + "_entry\n");
      input.append(n + " kernel_" + n + "_entry\n");
    }
    String all = input.toString();
    FileCheck.assertMatches(checks.toString(), all);
    assertThatThrownBy(() -> FileCheck.assertMatches(checks + "CHECK-DAG: kernel_1500_", all))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("<checks>:2001:");
    assertThatThrownBy(
            () -> FileCheck.assertMatches(checks + "CHECK-NOT: spill", all + all + "spill\n"))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("<checks>:2001:");
  }

  @Test
  void theAssertionRefusesALineThatIsNearlyADirective() {
    for (String start :
        "CHECK-NXET:|// CHECK-NOTT:|CHECk:|CHECK :|CHECK-NEXT|; CHEK:|check-not:|CHECK-SAME-DAG:"
            .split("[|]", -1)) {
      assertThatThrownBy(() -> FileCheck.assertMatches("CHECK: a\n" + start + " b", "a\n"))
          .as(start)
          .isInstanceOf(InvalidChecksException.class)
          .hasMessageContainingAll("<checks>:2:", "misspelt directive");
    }
    FileCheck.assertMatches("CHECK: a\nCheck: prose\nCHECK-GPU: b\nCOM: CHECK-NXET: b", "a\n");
  }

  @Test
  void aMissingPatternIsDescribedWithItsValuesAndTheClosestLine() {
    Failure failure =
        onlyFailure(
            "CHECK: add [[R:r.]], [[#N:]]\nCHECK: store [[R]], [[#N+1]]{{$}}",
            "add r1, 4\nnop\nstore r2, 5\n");
    assertThat(failure.cause()).isEqualTo(Cause.NOT_FOUND);
    assertThat(failure.message()).isEqualTo("CHECK: expected string not found in input");
    assertThat(failure.expected()).isEqualTo("store r1, 5{{$}}");
    assertThat(failure.actual()).isEqualTo("store r2, 5");
    assertThat(failure.variables())
        .containsExactly(new Variable("R", "r1"), new Variable("N+1", "5"));
    assertThat(failure.searched()).isEqualTo(new Span(new Position(1, 10), new Position(4, 1)));
    assertThat(failure.found()).isNull();
    assertThat(failure.intendedMatch()).isEqualTo(new Position(3, 1));
    assertThat(failure.excerpt().lines())
        .extracting(Excerpt.Line::text)
        .containsExactly("add r1, 4", "nop", "store r2, 5");
    assertThat(failure.excerpt().matches())
        .extracting(Excerpt.Match::span)
        .containsExactly(span(1, 1, 10));
  }

  @Test
  void aChecksPositionIsInTheFileAsWritten() {
    Failure failure = onlyFailure("CHECK: a\r\n  // é\t CHECK-NEXT:    b   c\r\n", "a\nx\n");
    assertThat(failure.check())
        .isEqualTo(new Check(Check.Kind.NEXT, "CHECK", "CHECK-NEXT", "b c", new Position(2, 24)));
    assertThat(failure.actual()).isEqualTo("x");
  }

  @Test
  void columnsOfTheInputCountCharactersAndNotBytes() {
    Failure failure = onlyFailure("CHECK-NOT: spill", "中文 spill\n");
    assertThat(failure.cause()).isEqualTo(Cause.FORBIDDEN);
    assertThat(failure.found()).isEqualTo(span(1, 4, 9));
  }

  @Test
  void aMatchOnTheWrongLineSaysWhereItWas() {
    Failure failure = onlyFailure("CHECK: a\nCHECK-SAME: b", "a\nb\n");
    assertThat(failure.cause()).isEqualTo(Cause.WRONG_LINE);
    assertThat(failure.found()).isEqualTo(span(2, 1, 2));
  }

  @Test
  void anUndefinedVariableHasNoValue() {
    Failure failure = onlyFailure("CHECK: a [[X]]", "a\n");
    assertThat(failure.cause()).isEqualTo(Cause.INVALID_PATTERN);
    assertThat(failure.message()).isEqualTo("undefined variable: X");
    assertThat(failure.expected()).isEqualTo("a [[X]]");
    assertThat(failure.variables()).containsExactly(new Variable("X", null));
  }

  @Test
  void anImplicitCheckHasNoPosition() {
    Options options = Options.builder().implicitCheckNot("warning").build();
    Result result = FileCheck.compile("CHECK: ok", options).check("ok\nwarning\n");
    assertThat(result.failures().get(0).check())
        .isEqualTo(
            new Check(Check.Kind.NOT, "IMPLICIT-CHECK", "IMPLICIT-CHECK-NOT", "warning", null));
  }

  @Test
  void malformedChecksAreRefusedWithTheirPlace() {
    InvalidChecksException thrown =
        catchThrowableOfType(
            InvalidChecksException.class, () -> check("CHECK: a\n   CHECK:   {{(}}", "a"));
    assertThat(thrown).hasMessageContaining("error: invalid regex: parentheses not balanced");
    assertThat(thrown.result().problem().position()).isEqualTo(new Position(2, 15));
  }

  @Test
  void aMalformedImplicitCheckIsRefusedRatherThanLeftDead() {
    Options options = Options.builder().implicitCheckNot("{{(warning}}").build();
    assertThatThrownBy(() -> FileCheck.compile("CHECK: ok", options))
        .isInstanceOf(InvalidChecksException.class)
        .hasMessageStartingWith("command line:1:24: error: invalid regex");
  }

  @Test
  void anEmptyInputIsAnErrorUnlessItIsAllowed() {
    assertThat(check("CHECK-NOT: a", "").problem().reason()).isEqualTo(Result.Reason.EMPTY_INPUT);
    Options options = Options.builder().allowEmpty(true).build();
    assertThat(FileCheck.compile("CHECK-NOT: a", options).check("").passed()).isTrue();
  }

  @Test
  void filesAreCheckedUnderTheGivenOptions(@TempDir Path folder) throws IOException {
    Path checks = Files.writeString(folder.resolve("checks"), "GPU: [[ARCH]] [[#LANES]]\n");
    Path input = Files.writeString(folder.resolve("input"), "gfx906 40\n");
    Options options =
        Options.builder()
            .checkPrefixes("GPU")
            .define("ARCH", "gfx906")
            .define("#%x,LANES", "64")
            .build();
    assertThat(FileCheck.compile(checks, options).check(input).passed()).isTrue();
  }

  @Test
  void threadsShareCompiledChecksButNotVariables() {
    FileCheck checks =
        FileCheck.compile("CHECK: [[#N:]] [[S:(a|b)+]]\nCHECK: [[S]]=[[#N+1]]", Options.defaults());
    assertThat(
            IntStream.range(0, 5000)
                .parallel()
                .filter(n -> checks.check(n + " ab\nab=" + (n + n % 2)).passed() != (n % 2 == 1)))
        .isEmpty();
  }

  @Test
  void aLastEmptyCheckNeedsNoNewline() {
    assertThat(check("CHECK: a\nCHECK-EMPTY:", "a\n\nb\n").passed()).isTrue();
    assertThat(check("CHECK: a\nCHECK-EMPTY:", "a\nb\n").passed()).isFalse();
  }

  @Test
  void aTenthCaptureCanBeUsedOnItsOwnLine() {
    String checks = "CHECK: " + "[[X:.]]".repeat(9) + "[[TENTH:.]]=[[TENTH]]";
    assertThat(check(checks, "abcdefghij=j").passed()).isTrue();
    assertThat(check(checks, "abcdefghij=a0").passed()).isFalse();
  }

  @Test
  void aBackReferenceInBracesReachesPastTheNinthGroup() {
    FileCheck checks =
        FileCheck.compile(
            "CHECK: {{" + "(.)".repeat(10) + "([xy])-\\g{11}\\g{1}$}}", Options.defaults());
    assertThat(checks.check("0123456789y-y0").passed()).isTrue();
    assertThat(checks.check("0123456789y-x0").passed()).isFalse();
    assertThatThrownBy(() -> FileCheck.compile("CHECK: {{(a)\\g{2}b}}", Options.defaults()))
        .hasMessageContaining("invalid backreference number");
  }
}
