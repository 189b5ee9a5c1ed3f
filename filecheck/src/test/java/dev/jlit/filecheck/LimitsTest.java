package dev.jlit.filecheck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class LimitsTest {
  private static Result check(String checks, String input) {
    return FileCheck.compile(checks, Options.defaults()).check(input);
  }

  private static void assertRefused(String pattern, String message) {
    assertThatThrownBy(() -> check("CHECK: " + pattern, "a"))
        .isInstanceOf(InvalidChecksException.class)
        .hasMessageContaining(message);
  }

  @Test
  void patternsPastALimitAreRefusedByName() {
    assertRefused("[[#" + "(".repeat(100_000) + "]]", "more than 500 operands");
    assertRefused("[[#" + "add(1,".repeat(100_000) + "]]", "more than 500 operands");
    assertRefused("[[#1" + "+1".repeat(100_000) + "]]", "more than 500 operands");
    assertRefused("[[#" + "9".repeat(100_000) + "]]", "more than 10000 digits");
    assertRefused("[[#%.2000000000u,1]]", "invalid precision");
    assertRefused("[[#%.256u,]]", "invalid regex");
    assertRefused("{{" + "(".repeat(100_000) + "}}", "nested more than");
    assertRefused("{{a}}".repeat(100_000), "more than 20000 parts");
  }

  @Test
  void theLargestExpressionIsEvaluated() {
    assertThat(check("CHECK: [[#1" + "+1".repeat(499) + "]]", "500").passed()).isTrue();
    String nested = "(".repeat(499) + "7" + ")".repeat(499);
    assertThat(check("CHECK: [[#" + nested + "]]", "7").passed()).isTrue();
  }

  @Test
  void aLimitInAnImplicitCheckIsNotPassedOver() {
    Options options = Options.builder().implicitCheckNot("{{" + "(".repeat(1000) + "}}").build();
    assertThatThrownBy(() -> FileCheck.compile("CHECK: a", options))
        .hasMessageContaining("nested more than");
  }

  @Test
  void aNumericDefinitionWithoutAValueIsRefused() {
    Options options = Options.builder().define("#N", "").build();
    assertThatThrownBy(() -> FileCheck.compile("CHECK: a", options))
        .hasMessageContaining("missing operand in expression");
  }

  @Test
  void capturingAnEnormousNumberIsAnErrorAndNotAVerdict() {
    Result result = check("CHECK-NOT: [[#N:]]", "1".repeat(100_000));
    assertThat(result.problem().reason()).isEqualTo(Result.Reason.ABANDONED);
    assertThat(result.problem().position()).isEqualTo(new Position(1, 12));
  }

  @Test
  void aDiagnosticShowsAWindowOfAVeryLongLine() {
    String filler = "x".repeat(1_000_000);
    Result result = check("CHECK-NOT: spill", filler + " spill " + filler + "\n");
    assertThat(result.diagnostic()).hasSizeLessThan(5000).contains("<input>:1:1000002: note:");
    List<String> lines = result.diagnostic().lines().toList();
    for (String mark : List.of("^~~~~", "!~~~~")) {
      String marked = lines.stream().filter(line -> line.contains(mark)).findFirst().orElseThrow();
      String text = lines.get(lines.indexOf(marked) - 1);
      assertThat(text).contains("...x").endsWith("x...");
      assertThat(marked.indexOf(mark)).isEqualTo(text.indexOf("spill"));
    }

    Excerpt.Line line = result.failures().get(0).excerpt().lines().get(0);
    assertThat(line.cutAtEnd()).isTrue();
    assertThat(line.firstColumn() + line.text().indexOf("spill")).isEqualTo(1_000_002);
  }

  @Test
  void aResultStaysSmallHoweverMuchFails() {
    String block = "fn\n" + ("y".repeat(20_000) + "\n").repeat(3);
    Result result = check("CHECK-LABEL: fn\nCHECK: ret\n".repeat(100), block.repeat(100));
    assertThat(result.failures()).hasSize(Result.MAX_FAILURES);
    assertThat(result.diagnostic()).endsWith("[the rest is left out]\n");
    assertThat(result.input().text()).hasSizeLessThanOrEqualTo(CheckedInput.MAX_BYTES);
    assertThat(result.toString().length() - result.input().text().length()).isLessThan(700_000);
  }

  @Test
  void anInterruptEndsAnEndlessCheckWithoutAVerdict() throws Exception {
    String endless = "CHECK-COUNT-2000000000: {{x*}}\n".repeat(100);
    CompletableFuture<Result> result = new CompletableFuture<>();
    Thread thread = new Thread(() -> result.complete(check(endless, "a")));
    thread.start();
    thread.interrupt();
    assertThat(result.get(1, TimeUnit.MINUTES).problem().message()).contains("interrupted");
  }
}
