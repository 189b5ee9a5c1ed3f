package dev.jlit.filecheck.regex;

import static dev.jlit.filecheck.regex.Patterns.bytes;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BytesTest {
  private static final List<String> ALPHABETS = List.of("ab", "aAbB[{", "aaaaaaaaab\n", "\0\1éÉ ");

  @Test
  void searchesAgreeWithThoseOfString() {
    Random random = new Random(1);
    for (int i = 0; i < 5000; i++) {
      String alphabet = ALPHABETS.get(random.nextInt(ALPHABETS.size()));
      String text = RandomCase.text(random, alphabet, random.nextInt(i % 50 == 0 ? 20_000 : 400));
      String needle = RandomCase.text(random, alphabet, random.nextInt(i % 2 == 0 ? 8 : 40));
      int to = random.nextInt(text.length() + 1);
      int from = random.nextInt(to + 1);
      String range = text.substring(from, to);
      byte[] input = bytes(text);
      char c = alphabet.charAt(random.nextInt(alphabet.length()));

      assertThat(Bytes.indexOf(input, from, to, bytes(needle), false))
          .isEqualTo(shifted(range.indexOf(needle), from));
      assertThat(Bytes.indexOf(input, from, to, bytes(needle), true))
          .isEqualTo(shifted(lowered(range).indexOf(lowered(needle)), from));
      assertThat(Bytes.indexOf(input, from, to, (byte) c))
          .isEqualTo(shifted(range.indexOf(c), from));
      assertThat(Bytes.lastIndexOf(input, from, to, (byte) c))
          .isEqualTo(shifted(range.lastIndexOf(c), from));
      assertThat(Bytes.count(input, from, to, (byte) c))
          .isEqualTo(range.chars().filter(other -> other == c).count());
    }
  }

  @Test
  void aNeedleThatNearlyMatchesEverywhereIsFound() {
    String needle = "a".repeat(50_000) + "b";
    String nearMisses = ("a".repeat(49_999) + "b").repeat(20) + "a".repeat(1_000_000);
    byte[] input = bytes(nearMisses + needle);

    assertThat(Bytes.indexOf(input, 0, input.length, bytes(needle), false))
        .isEqualTo(nearMisses.length());
  }

  @Test
  void aNeedleWithNoRarePairOfBytesIsFound() {
    String needle = "A".repeat(20_000);
    String nearMisses = ("a".repeat(19_999) + "b").repeat(100);
    byte[] input = bytes(nearMisses + "a".repeat(20_000));

    assertThat(Bytes.indexOf(input, 0, input.length, bytes(needle), true))
        .isEqualTo(nearMisses.length());
    assertThat(Bytes.indexOf(input, 0, input.length - 1, bytes(needle), true)).isEqualTo(-1);
  }

  private static int shifted(int index, int by) {
    return index < 0 ? index : index + by;
  }

  private static String lowered(String text) {
    return text.replace('A', 'a').replace('B', 'b');
  }
}
