package dev.jlit.filecheck;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.filecheck.Outline.CheckLine;
import dev.jlit.filecheck.Outline.Passage;
import dev.jlit.filecheck.Outline.VariableMention;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OutlineTest {
  private static Outline outline(String text) {
    return Outline.of(text.getBytes(UTF_8), Options.defaults());
  }

  private static String at(Span span, String text) {
    String line = text.split("\n", -1)[span.start().line() - 1];
    return line.substring(span.start().column() - 1, span.end().column() - 1);
  }

  @Test
  void variablesAreFoundWhereTheyAreDefinedAndUsed() {
    CheckLine check =
        outline("\uFEFF//\tCHECK-DAG:  é [[R:r.]] [[R]] [[#%x, N : M+1]]\r\n").directives().get(0);
    assertThat(check.kind()).isEqualTo(Check.Kind.DAG);
    assertThat(check.name()).isEqualTo(new Span(new Position(1, 4), new Position(1, 13)));
    assertThat(check.regexes()).extracting(Passage::text).containsExactly("r.");
    assertThat(check.variables())
        .extracting(v -> v.name() + (v.defines() ? " set at " : " at ") + v.span().start().column())
        .containsExactly("R set at 20", "R at 29", "N set at 40", "M at 44");
  }

  @Test
  void readingGoesOnPastAMalformedDirective() {
    Outline outline = outline("CHECK: {{a\nCHECK-COUNT-0: b\nCOM: CHECK: c\nCHECK: [[D]]");
    assertThat(outline.problems())
        .extracting(fault -> fault.position().line())
        .containsExactly(1, 2);
    assertThat(outline.directives())
        .extracting(check -> check.pattern().text())
        .containsExactly("{{a", "[[D]]");
  }

  @Test
  void theLongestOfManyPrefixesWins() {
    String[] prefixes = IntStream.range(0, 100).mapToObj(i -> "P" + i).toArray(String[]::new);
    byte[] text = "P1: a\nP12-NOT: b\nP123: c\nXP1: d\nCOM: P1: e\nP99: f".getBytes(UTF_8);
    assertThat(Outline.of(text, Options.builder().checkPrefixes(prefixes).build()).directives())
        .extracting(CheckLine::prefix)
        .containsExactly("P1", "P12", "P99");
  }

  @Test
  void everySpanOfARandomFileHoldsItsText() {
    List<String> pieces =
        List.of(
            "\nCHECK:| CHECK-NOT: |\r\n|\t| |é|𝔸|{{|}}|{{a*}}|[[|]]|[[A:.]]|[[A]]|[[#B:]]|[[#B+C]]|#|:|\\"
                .split("\\|", -1));
    Random random = new Random(5);
    int variables = 0;
    for (int i = 0; i < 2000; i++) {
      StringBuilder built = new StringBuilder();
      random.ints(25, 0, pieces.size()).forEach(index -> built.append(pieces.get(index)));
      String text = built.toString();
      for (CheckLine check : outline(text).directives()) {
        assertThat(at(check.name(), text)).as(text).startsWith("CHECK");
        assertThat(at(check.pattern().span(), text)).as(text).isEqualTo(check.pattern().text());
        for (VariableMention variable : check.variables()) {
          assertThat(at(variable.span(), text))
              .as(text)
              .isEqualTo(variable.name())
              .isIn("A", "B", "C");
          variables++;
        }
      }
    }
    assertThat(variables).isGreaterThan(100);
  }
}
