package dev.jlit.filecheck.regex;

import static dev.jlit.filecheck.regex.Patterns.bytes;
import static dev.jlit.filecheck.regex.Patterns.search;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RegexTest {
  @ParameterizedTest
  @ValueSource(strings = {".", ".|x"})
  void theTenthCaptureCanBeReferredTo(String regex) {
    StringBuilder pattern = new StringBuilder();
    for (char name = 'A'; name <= 'L'; name++) {
      pattern.append("[[" + name + ":" + regex + "]]");
    }

    assertThat(search(pattern + "[[L]][[J]]", "-abcdefghijkllj")).startsWith("1-15 1-2 2-3");
  }

  @Test
  void anAnchorCanBePassedTwiceInOnePlace() {
    assertThat(search("{{(^){2}[[:<:]][[:<:]]a}}", "a")).isEqualTo("0-1");
  }

  @Test
  void theCacheParsesASourceOnce() throws RegexSyntaxException {
    FragmentCache cache = new FragmentCache();

    assertThat(cache.parse(bytes("{{[0-9]+}}"), 2, 8)).isSameAs(cache.parse("[0-9]+"));
  }

  @Test
  void theCacheNeverMixesUpSources() throws RegexSyntaxException {
    FragmentCache cache = new FragmentCache();
    for (int i = 0; i < 5000; i++) {
      String source = "é" + i % 1500;
      assertThat(cache.parse(source).source()).isEqualTo(source);
    }
  }

  @Test
  void aSourceMustHaveOneCharacterForEachByte() {
    assertThatIllegalArgumentException().isThrownBy(() -> new FragmentCache().parse("中"));
  }
}
