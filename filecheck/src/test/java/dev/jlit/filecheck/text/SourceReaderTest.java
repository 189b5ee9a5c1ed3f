package dev.jlit.filecheck.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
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
      String blanks = random.nextInt(4) == 0 ? " \t\r\r\n" : "   \t";
      String choices = random.nextInt(oneBlankIn) == 0 ? blanks : "ab!\u00a0\u0089\u008d\u00ff";
      for (int run = random.nextInt(random.nextInt(9) == 0 ? 20 : 4); run > 0; run--) {
        text.append(choices.charAt(random.nextInt(choices.length())));
      }
    }
    return text.toString();
  }

  private static byte[] canonical(String text, boolean strict) {
    String lines = text.replace("\r\n", "\n");
    return (strict ? lines : lines.replaceAll("[ \t]+", " ")).getBytes(ISO_8859_1);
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
          byte[] expected = canonical(text, strict);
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
  void aTextThatSeveralThreadsRewriteHasTheSameForm() throws IOException {
    String blanks = " \t".repeat(3 << 20);
    String returns = "\r".repeat(3 << 20) + "\n";
    String text = text(300_001, 2).repeat(30) + blanks + returns + text(300_001, 60).repeat(20);
    byte[] bytes = text.getBytes(ISO_8859_1);
    for (boolean strict : new boolean[] {false, true}) {
      InputStream uneven =
          new FilterInputStream(pipe(bytes)) {
            @Override
            public int available() {
              return bytes.length;
            }
          };
      byte[] read = contents(SourceReader.read("", uneven, strict));
      assertThat(Arrays.mismatch(read, canonical(text, strict))).isEqualTo(-1);
    }
  }

  @Test
  void aLargeFileThatShrinksOrGrowsWhileOpenIsReadAsItIs() throws IOException {
    int announced = 21 << 20;
    for (int lines : new int[] {1, announced / 8, announced / 3}) {
      byte[] bytes = "a\t \n".repeat(lines).getBytes(ISO_8859_1);
      InputStream in = new LargeInput(new ByteArrayInputStream(bytes), announced);
      byte[] expected = "a \n".repeat(lines).getBytes(ISO_8859_1);
      assertThat(Arrays.mismatch(contents(SourceReader.read("", in, false)), expected))
          .isEqualTo(-1);
    }
  }

  @Test
  void aLargeStreamThatBreaksIsAnErrorAndLeavesNoThread() throws InterruptedException {
    InputStream breaking =
        new ByteArrayInputStream(new byte[30 << 20]) {
          @Override
          public synchronized int read(byte[] bytes, int offset, int length) {
            if (pos > 10 << 20) {
              throw new UncheckedIOException(new IOException("the disk is gone"));
            }
            return super.read(bytes, offset, length);
          }
        };
    assertThatThrownBy(() -> SourceReader.read("", breaking, false))
        .hasMessageContaining("the disk is gone");
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (thread instanceof Helper) {
        thread.join(60_000);
        assertThat(thread.isAlive()).isFalse();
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
