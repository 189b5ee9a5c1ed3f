package dev.jlit.filecheck.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class EditDistanceTest {
  private final Random random = new Random(1);

  private byte[] word() {
    byte[] word = new byte[random.nextInt(14)];
    for (int i = 0; i < word.length; i++) {
      word[i] = (byte) random.nextInt(3);
    }
    return word;
  }

  private static int fullTable(byte[] a, byte[] b) {
    int[][] cost = new int[a.length + 1][b.length + 1];
    for (int i = 0; i <= a.length; i++) {
      for (int j = 0; j <= b.length; j++) {
        cost[i][j] =
            i == 0 || j == 0
                ? i + j
                : Math.min(
                    cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1),
                    Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
      }
    }
    return cost[a.length][b.length];
  }

  @Test
  void theBandGivesTheFullTablesDistanceUpToItsLimit() {
    for (int i = 0; i < 1000; i++) {
      byte[] from = word();
      EditDistance distance = new EditDistance(from);
      for (int limit = 0; limit < 15; limit++) {
        byte[] to = word();
        assertThat(Math.min(distance.to(to, 0, to.length, limit), limit + 1))
            .isEqualTo(Math.min(fullTable(from, to), limit + 1));
      }
    }
  }
}
