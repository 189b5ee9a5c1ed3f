package dev.jlit.runner.suite.script;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScriptTest {
  private static Script parse(String... lines) throws ScriptException {
    return Script.parse(String.join("\n", lines).getBytes(UTF_8));
  }

  @Test
  void continuationsJoinAndRememberTheirLines() throws ScriptException {
    Script script = parse("text", "// RUN: a \\", "// RUN: | b\\", "", "// RUN:c", "; RUN: d");
    assertThat(script.runs())
        .containsExactly(new Script.Run(2, 5, " a  | bc"), new Script.Run(6, 6, " d"));
  }

  @Test
  void lineNumbersAreThoseOfEachContinuation() throws ScriptException {
    assertThat(parse("RUN: %(line) \\", "RUN:%(line + 3) %(line-1)").runs().get(0).command())
        .isEqualTo(" 1 5 1");
  }

  @Test
  void onlyAnEndThatClosesItsLineStopsTheScript() throws ScriptException {
    assertThat(parse("RUN: a", "the END. is near", "RUN: b", "BEND.", "RUN: c").runs()).hasSize(2);
  }

  @Test
  void aDefinitionsContinuationsAreJoinedByOneBlank() throws ScriptException {
    assertThat(parse("DEFINE: %{x} =  a   \\", "DEFINE:    b", "RUN:").steps().get(0))
        .isEqualTo(new Script.Definition(1, false, "%{x}", "a b"));
  }

  @Test
  void aFileAsWindowsSavesItReadsLikeACleanOne() throws ScriptException {
    String clean = "RUN: a \\\nRUN: é\nREQUIRES: x\nEND.\nRUN: b\n";
    String saved = "\uFEFF" + clean.replace("\n", "\r\n").stripTrailing();
    assertThat(parse(saved)).isEqualTo(parse(clean));
  }

  @Test
  void onlyDirectivesNeedToBeUtf8() throws ScriptException {
    assertThat(Script.parse("café\nRUN: a".getBytes(ISO_8859_1)).runs()).hasSize(1);
    assertThatThrownBy(() -> Script.parse("RUN: café".getBytes(ISO_8859_1)))
        .hasMessageContaining("not valid UTF-8");
  }

  @Test
  void loneCarriageReturnsAndUtf16AreNamed() {
    assertThatThrownBy(() -> parse("RUN: true\rRUN: false\r"))
        .hasMessageContaining("carriage return");
    assertThatThrownBy(() -> Script.parse("RUN: true".getBytes(UTF_16)))
        .hasMessageContaining("UTF-16");
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '`',
      textBlock =
          """
          RUN: a;RUN: b \\,                                 2, unterminated 'RUN:'
          RUN: a \\;DEFINE: %{x} = 1,                       1, unterminated 'RUN:'
          RUN: a;REQUIRES: x \\,                            2, unterminated 'REQUIRES:'
          RUN: a;XFAIL: x y,                                2, at 'y'
          RUN: a;REQUIRES: (x,                              2, expected ')'
          RUN: a;UNSUPPORTED: {{(}},                        2, bad regex
          DEFINE: x = 1;RUN: a,                             1, not a name
          DEFINE: %{x};RUN: a,                              1, needs the form
          DEFINE: %{x} = \\;DEFINE:;RUN: a,                 2, continuation is empty
          ALLOW_RETRIES: -1;RUN: a,                         1, whole number
          ALLOW_RETRIES: 1;ALLOW_RETRIES: 1;RUN: a,         2, only one
          """)
  void aFaultIsNamedWithItsLine(String lines, int line, String cause) {
    ScriptException fault = assertThrows(ScriptException.class, () -> parse(lines.split(";", -1)));
    assertThat(fault.line()).isEqualTo(line);
    assertThat(fault).hasMessageContaining(cause);
  }

  @Test
  void requirementsAllHoldAndExclusionsNone() throws ScriptException {
    Script script = parse("REQUIRES: a, b && \\", "REQUIRES: !c", "UNSUPPORTED: d, e", "RUN:");
    assertThat(script.whyUnsupported(new Features.Listed(Set.of("a", "b")), Set.of())).isNull();
    assertThat(script.whyUnsupported(new Features.Listed(Set.of("a", "b", "c")), Set.of()))
        .endsWith(": b && !c");
    assertThat(script.whyUnsupported(new Features.Listed(Set.of("a", "b", "e")), Set.of()))
        .endsWith(": e");
    assertThat(script.whyUnsupported(new Features.Listed(Set.of("a", "b", "z")), Set.of("z")))
        .contains("limit_to");
    assertThat(script.whyUnsupported(new Features.Listed(Set.of("a", "b")), Set.of("a"))).isNull();
  }

  @Test
  void aRegexMustMatchAWholeFeature() throws ScriptException {
    Set<String> features = Set.of("target=x86_64-linux-gnu", "c++17");
    assertThat(new Condition("target={{.*}}-linux{{.*}}", 1).holds(features)).isTrue();
    assertThat(new Condition("target={{.*}}-linux", 1).holds(features)).isFalse();
    assertThat(new Condition("c++{{14|17}}", 1).holds(features)).isTrue();
  }

  @Test
  void deepNestingIsRefused() {
    assertThatThrownBy(() -> new Condition("(".repeat(100_000), 1).holds(Set.of()))
        .hasMessageContaining("nest deeper");
  }

  private record Expression(String text, boolean value, int precedence) {
    String within(int outer) {
      return precedence < outer ? "(" + text + ")" : text;
    }
  }

  private static Expression randomExpression(Random random, int depth) {
    int kind = depth == 0 ? 0 : random.nextInt(4);
    if (kind == 0) {
      boolean value = random.nextBoolean();
      return new Expression(value ? "on" : "off", value, 3);
    }
    Expression a = randomExpression(random, depth - 1);
    Expression b = randomExpression(random, depth - 1);
    String blank = " ".repeat(random.nextInt(3));
    return switch (kind) {
      case 1 -> new Expression("!" + blank + a.within(3), !a.value(), 3);
      case 2 -> new Expression(a.within(2) + blank + "&&" + b.within(2), a.value() && b.value(), 2);
      default -> new Expression(a.text() + "||" + blank + b.text(), a.value() || b.value(), 1);
    };
  }

  @Test
  void randomConditionsHaveTheValueOfTheirTree() throws ScriptException {
    Random random = new Random(1);
    for (int i = 0; i < 3000; i++) {
      Expression expression = randomExpression(random, 5);
      assertThat(new Condition(expression.text(), 1).holds(Set.of("on")))
          .as(expression.text())
          .isEqualTo(expression.value());
    }
  }

  @Test
  void randomTextIsParsedOrRefusedAlikeWithEitherLineEnd() {
    List<String> pieces =
        List.of(
            "RUN:",
            "RUN:",
            "DEFINE:",
            "XFAIL:",
            "REQUIRES:",
            "END.",
            "\n",
            "\n",
            "\n",
            " ",
            "\\",
            "a",
            "%{a}",
            "=",
            "%(line+1)",
            "{{",
            "}}",
            "(",
            "!",
            ",",
            "&&",
            "é",
            "*");
    Random random = new Random(2);
    for (int i = 0; i < 5000; i++) {
      StringBuilder text = new StringBuilder();
      random.ints(12, 0, pieces.size()).forEach(index -> text.append(pieces.get(index)));
      assertThat(outcome(text.toString().replace("\n", "\r\n")))
          .isEqualTo(outcome(text.toString()));
    }
  }

  private static Object outcome(String text) {
    try {
      return parse(text);
    } catch (ScriptException e) {
      return e.line() + e.getMessage();
    }
  }
}
