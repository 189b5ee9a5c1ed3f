package dev.jlit.filecheck.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SourceReaderTest {
  private final Random random = new Random(1);

  /** Gives a text in pieces of any size and hides its length, as a pipe does. */
  private InputStream pipe(byte[] text) {
    return new ByteArrayInputStream(text) {
      @Override
      public synchronized int available() {
        return 0;
      }

      @Override
      public synchronized int read(byte[] bytes, int offset, int length) {
        return super.read(bytes, offset, 1 + random.nextInt(length));
      }
    };
  }

  private String text(int length, int oneBlankIn) {
    StringBuilder text = new StringBuilder();
    while (text.length() < length) {
      String choices = random.nextInt(oneBlankIn) == 0 ? "   \t\r\n" : "ab!\u00a0\u008d\u00ff";
      for (int run = random.nextInt(4); run > 0; run--) {
        text.append(choices.charAt(random.nextInt(choices.length())));
      }
    }
    return text.toString();
  }

  private static byte[] contents(Source source) {
    return Arrays.copyOf(source.bytes(), source.length());
  }

  @Test
  void theCanonicalFormIsTheSameHoweverTheTextArrives() throws IOException {
    for (int length : new int[] {0, 9, 5000, 2_200_000}) {
      for (int oneBlankIn : new int[] {2, 60}) {
        String text = text(length, oneBlankIn);
        byte[] bytes = text.getBytes(ISO_8859_1);
        for (boolean strict : new boolean[] {false, true}) {
          String lines = text.replace("\r\n", "\n");
          byte[] expected = (strict ? lines : lines.replaceAll("[ \t]+", " ")).getBytes(ISO_8859_1);
          assertThat(contents(SourceReader.read("", pipe(bytes), strict))).isEqualTo(expected);
          assertThat(contents(SourceReader.read("", new ByteArrayInputStream(bytes), strict)))
              .isEqualTo(expected);
          assertThat(contents(SourceReader.canonical(new Source("", bytes, bytes.length), strict)))
              .isEqualTo(expected);
        }
      }
    }
  }

  @Test
  void aLargePipeLosesNothingOnItsWayThroughATemporaryFile() throws IOException {
    String word = "x".repeat(997);
    byte[] text = (word + " \t\r\n").repeat(36_000).getBytes(ISO_8859_1);
    byte[] expected = (word + " \n").repeat(36_000).getBytes(ISO_8859_1);
    assertThat(Arrays.mismatch(contents(SourceReader.read("", pipe(text), false)), expected))
        .isEqualTo(-1);
  }

  @Test
  void aFileOverTheLimitIsRefusedBeforeItIsRead() {
    InputStream huge =
        new ByteArrayInputStream(new byte[0]) {
          @Override
          public synchronized int available() {
            return Integer.MAX_VALUE;
          }
        };
    assertThatThrownBy(() -> SourceReader.read("", huge, false)).hasMessageContaining("2 GB");
  }

  @Test
  void aRawReadStopsJustPastItsLimit() throws IOException {
    int limit = 1 << 20;
    assertThat(SourceReader.readRaw("", pipe(new byte[limit]), limit).length()).isEqualTo(limit);
    assertThatThrownBy(() -> SourceReader.readRaw("", pipe(new byte[limit + 1]), limit))
        .hasMessageContaining("limit of 1 MB");
  }

  @Test
  void linesAreFoundFromOffsetsAndOffsetsFromLines() {
    byte[] bytes = (text(5000, 3) + "x".repeat(3000) + text(5000, 200)).getBytes(ISO_8859_1);
    Source source = new Source("", bytes, bytes.length);
    int line = 1;
    for (int at = 0; at <= bytes.length; at++) {
      if (at > 0 && bytes[at - 1] == '\n') {
        assertThat(source.startOfLine(++line)).isEqualTo(at);
      }
      assertThat(source.lineOf(at)).isEqualTo(line);
    }
    assertThat(source.startOfLine(line + 1)).isEqualTo(bytes.length);
  }
}
