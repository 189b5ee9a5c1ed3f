package dev.jlit.filecheck;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Seeded random checks, most of them malformed, against what must hold for any of them. */
class RandomChecksTest {
  private static final List<String> DIRECTIVES =
      List.of(":", ":", "-NEXT:", "-SAME:", "-NOT:", "-DAG:", "-LABEL:", "-COUNT-2:", "{LITERAL}:");
  private static final List<String> GOOD =
      List.of(
          "a",
          "b",
          " ",
          "é",
          "1",
          "{{.*}}",
          "[[V:a|b]]",
          "[[V]]",
          "[[#N:]]",
          "[[#N+1]]",
          "[[@LINE]]");
  private static final List<String> SCRAPS =
      List.of(
          "[[",
          "[[#",
          "]]",
          "{{",
          "}}",
          "%x,",
          "%#.2",
          ":",
          "V",
          "$",
          "@LINE",
          "-",
          "(",
          ")",
          ",",
          "==",
          "0x",
          "div(",
          "[",
          "]",
          "\\",
          "\t",
          "\r",
          "\0",
          "\nCHECK-EMPTY:",
          "CHECK-COUNT-");
  private static final List<String> INPUT =
      List.of("a", "b", " ", "\t", "1", "2", "é", "\n", "\n", "\r");

  private final Random random = new Random(1);

  private String pick(List<String> choices, int most) {
    StringBuilder text = new StringBuilder();
    for (int left = 1 + random.nextInt(most); left > 0; left--) {
      text.append(choices.get(random.nextInt(choices.size())));
    }
    return text.toString();
  }

  private String checks() {
    StringBuilder text = new StringBuilder();
    for (int left = 1 + random.nextInt(3); left > 0; left--) {
      text.append("\nCHECK").append(pick(DIRECTIVES, 1)).append(pick(GOOD, 2));
      text.append(random.nextInt(3) == 0 ? pick(SCRAPS, 6) : "");
    }
    return text.toString();
  }

  private static Result run(String checks, String input, Options.Builder options) {
    try {
      return FileCheck.compile(checks, options.build()).check(input);
    } catch (InvalidChecksException e) {
      return e.result();
    }
  }

  @Test
  void anyTextGivesAResultThatReportingOptionsDoNotChange() {
    Set<Result.Status> seen = EnumSet.noneOf(Result.Status.class);
    for (int i = 0; i < 10_000; i++) {
      String checks = checks();
      String input = pick(INPUT, 30);
      Options.Builder options =
          Options.builder().strictWhitespace(i % 3 == 0).matchFullLines(i % 7 == 0);
      Result quiet = run(checks, input, options);
      options.verbosity(Options.Verbosity.EVERYTHING).color(true);
      Result loud =
          run(checks, input, options.dump(i % 2 == 0 ? Options.Dump.ALWAYS : Options.Dump.NEVER));

      assertThat(loud.status()).as(checks).isEqualTo(quiet.status());
      assertThat(loud.failures()).as(checks).isEqualTo(quiet.failures());
      assertThat(quiet.diagnostic().contains("error: ")).as(checks).isEqualTo(!quiet.passed());
      seen.add(quiet.status());
    }
    assertThat(seen).containsExactlyInAnyOrder(Result.Status.values());
  }
}
