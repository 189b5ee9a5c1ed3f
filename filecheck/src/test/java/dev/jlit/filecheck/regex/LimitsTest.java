package dev.jlit.filecheck.regex;

import static dev.jlit.filecheck.regex.Patterns.bytes;
import static dev.jlit.filecheck.regex.Patterns.compile;
import static dev.jlit.filecheck.regex.Patterns.search;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.util.Random;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsTest {
  /** These would take years if the time were exponential, and hours if it were quadratic. */
  @ParameterizedTest
  @ValueSource(strings = {"(a*)*", "(a|aa)+", ".*.*.*.*", "(a|[[:space:]]|.)*"})
  void patternsThatRuinBacktrackingAreAnswered(String regex) {
    String input = "a".repeat(1_000_000);

    assertThat(search("[[X:" + regex + "]]{{[bc]}}", input)).isEqualTo("none");
    assertThat(search("[[X:" + regex + "]]{{[bc]}}", input + "b")).isEqualTo("0-1000001 0-1000000");
  }

  @Test
  void aPatternWithMoreStatesThanTheDfaKeepsIsAnswered() {
    String noise = RandomCase.text(new Random(1), "ab", 50_000);
    String input = noise + "a" + "b".repeat(14) + "c";

    assertThat(search("{{a[ab]{14}(c|d)}}", input)).isEqualTo("50000-50016");
  }

  @Test
  void ambiguousLoopsBeforeBackReferencesAreMemoised() {
    String input = "a b c d e f g h i j k l m n o p q r s t u v w x y z ".repeat(2) + "0 0 0";

    assertThat(search("[[W:(.|[[:space:]])+]] [[W]] [[W]]", input)).isEqualTo("104-109 104-105");
  }

  @Test
  void aSpentBudgetIsAnErrorRatherThanNoMatch() {
    Regex regex = compile("[[A:(a|b)*]][[B:(a|b)*]][[A]][[B]]c", false);
    byte[] input = bytes(RandomCase.text(new Random(1), "ab", 300) + "c");
    Search search = new Search(regex, new Haystack(input, input.length), 0, input.length);

    assertRefused(() -> new Automaton(search, new Prefilter(search), 1_000_000).find(0), "costly");
  }

  @Test
  void tooManyOpenChoicesAreAnError() {
    String input = "a".repeat(Limits.OPEN_CHOICES / 3);

    assertRefused(() -> search("{{((((a))))*\\1}}", input), "costly");
  }

  @Test
  void nestingWorksUpToItsLimit() {
    String deepest = "(x|y".repeat(Limits.NESTING) + ")*".repeat(Limits.NESTING);

    assertThat(search("[[X:" + deepest + "]]", "yyx")).isEqualTo("0-3 0-3");
    assertRefused(() -> Fragment.parse("(" + deepest + ")"), "nested more than 200 deep");
    assertRefused(() -> Fragment.parse("(".repeat(1_000_000)), "nested");
  }

  @Test
  void boundsThatMultiplyPastTheLimitAreRefused() {
    assertThat(search("{{(a{255}){255}b}}", "aab")).isEqualTo("none");
    assertRefused(() -> Fragment.parse("((a{255}){255}){255}"), "more than 100000 elements");
    assertRefused(() -> Fragment.parse("(((){255}){255}){255}"), "elements");
  }

  @Test
  void referencesThatMultiplyPastTheLimitAreRefused() {
    assertRefused(() -> search("{{(a{255})(\\1{255})(\\2{255})}}", "a"), "elements");
  }

  @Test
  void capturesThatWouldFillTheHeapAreRefused() {
    String pattern = "[[X:a]]".repeat(5000) + "{{b|c}}";

    assertRefused(() -> search(pattern, "a".repeat(10_000)), "too many captures");
  }

  @Test
  void aHugeValueNeedsNoAutomaton() {
    String value = "x".repeat(Limits.PATTERN_SIZE + 1);

    assertThat(search("{{a*}}" + value, "a" + value)).isEqualTo("0-" + (value.length() + 1));
    assertRefused(() -> search("{{a|b}}" + value, "a" + value), "elements");
  }

  @ParameterizedTest
  @ValueSource(strings = {"absent", "{{[xy]}}", "{{x|y}}", "{{(a|b)*}}", "[[X:(a|b)+]][[X]][[X]]"})
  void anInterruptStopsALongSearch(String pattern) {
    String input = "a".repeat(200_000);
    Thread.currentThread().interrupt();
    try {
      assertThatExceptionOfType(SearchInterruptedException.class)
          .isThrownBy(() -> search(pattern, input));
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
  }

  private static void assertRefused(ThrowingCallable work, String reason) {
    assertThatExceptionOfType(RegexLimitException.class)
        .isThrownBy(work)
        .withMessageContaining(reason);
  }
}
