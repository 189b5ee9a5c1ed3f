package dev.jlit.filecheck.regex;

import static dev.jlit.filecheck.regex.Patterns.bytes;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class HaystackTest {
  private static final List<String> ALPHABETS =
      List.of("ab", "aAbB[{", "aaaaaaaaab\n", "\0\1éÉ ", "0123456789abcdefABCDEF \n");

  @Test
  void searchesAgreeWithAPlainScanBeforeAndAfterIndexing() {
    Random random = new Random(1);
    for (int round = 0; round < 40; round++) {
      String alphabet = ALPHABETS.get(round % ALPHABETS.size());
      byte[] text = bytes(RandomCase.text(random, alphabet, 3000 + random.nextInt(6000)));
      int length = text.length - random.nextInt(10);
      Haystack haystack = new Haystack(text, length);
      for (int i = 0; i < 2000; i++) {
        int size = random.nextInt(40);
        int start = i % 7 == 0 ? length - size : random.nextInt(length - size);
        byte[] needle = text.clone();
        if (size > 0 && i % 2 == 0) {
          needle[start + random.nextInt(size)] ^= (byte) (i % 4 == 0 ? 0x20 : 0x40);
        }
        int to = i % 3 == 0 ? length : Math.min(length, start + size - 1 + random.nextInt(3));
        to = Math.max(0, to);
        int from = random.nextInt(to + 1);
        boolean anyCase = random.nextBoolean();
        assertThat(haystack.indexOf(from, to, needle, start, start + size, anyCase))
            .isEqualTo(Bytes.indexOf(text, from, to, needle, start, start + size, anyCase));
      }
    }
  }

  @Test
  void anIndexedTextYieldsItsOnlyMatchAtEveryDistance() {
    byte[] text = bytes("-".repeat(3000) + "needle");
    Haystack haystack = new Haystack(text, text.length);
    for (int from = 0; from <= 3000; from++) {
      assertThat(haystack.indexOf(0, text.length, bytes("absent"), 0, 6, false)).isEqualTo(-1);
      assertThat(haystack.indexOf(from, text.length, bytes("needle"), 0, 6, false)).isEqualTo(3000);
      assertThat(haystack.indexOf(from, text.length - 1, bytes("needle"), 0, 6, false))
          .isEqualTo(-1);
    }
  }
}
