package dev.jlit.filecheck.regex;

import static dev.jlit.filecheck.regex.Patterns.bytes;
import static dev.jlit.filecheck.regex.Patterns.compile;
import static dev.jlit.filecheck.regex.Patterns.search;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

/** Replays what FileCheck 22 answered, so that these run without LLVM. */
class RecordedAnswersTest {
  @ParameterizedTest
  @CsvFileSource(resources = "matches.txt", delimiter = ';')
  void matchesAndCapturesAreFileChecks(String pattern, String input, String expected) {
    assertThat(search(pattern, input.replace("<LF>", "\n"))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvFileSource(resources = "rejections.txt", delimiter = ';')
  void rejectionsAreFileChecks(String expected, String regexes) {
    for (String regex : regexes.split(" ", -1)) {
      assertThat(verdictOn(regex)).as(regex).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          aBc,               xAbC, 1-4
          {{[a-c]+}},        xAbC, 1-4
          {{[[:upper:]]}},   a,    0-1
          {{[^a]}},          Aab,  2-3
          {{(ab|c)+}},       xAbC, 1-4
          {{\\[}},           {[,   1-2
          {{é}},             É,    none
          [[X:a]][[X]],      aAA,  1-3 1-2
          [[X:a|b]][[X]],    aAA,  1-3 1-2
          """)
  void ignoringCaseConcernsAsciiLettersButNotBackReferences(
      String pattern, String input, String expected) {
    assertThat(search(compile(pattern, true), input)).isEqualTo(expected);
  }

  @Test
  void nulIsAnOrdinaryByteButNoControlCharacter() {
    assertThat(search("{{a.[^x][[.NUL.]]}}", "a\0\0\0")).isEqualTo("0-4");
    assertThat(search("{{[[:cntrl:]]}}", "\0\1")).isEqualTo("1-2");
  }

  @Test
  void theEndsOfTheRangeAreTheEndsOfALineAndOfAWord() {
    for (String pattern : new String[] {"{{^b+$}}", "{{[[:<:]]b+[[:>:]]}}"}) {
      Match match = compile(pattern, false).search(bytes("abbbc"), 2, 3);
      assertThat(match).as(pattern).hasToString("2-3");
    }
  }

  private static String verdictOn(String regex) {
    try {
      Fragment.parse(regex);
      return "accepted";
    } catch (RegexSyntaxException e) {
      return e.getMessage();
    }
  }
}
