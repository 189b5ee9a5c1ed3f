package dev.jlit.runner.ci.drift;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jlit.runner.toolchain.NoiseMask;
import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/** The length and a checksum of some bytes, with the proved noise in them masked. */
final class MaskedDigest {
  private static final int CHUNK = 64 << 10;

  private final NoiseMask noise;

  // Two polynomials give 64 bits, at the speed of the processor's own instructions.
  private final CRC32 low = new CRC32();
  private final CRC32C high = new CRC32C();

  private long length;
  private long noiseLength;

  /** The mask must be one {@link NoiseMask#overBytes over bytes}. */
  MaskedDigest(NoiseMask noise) {
    this.noise = noise;
  }

  /** Each character stands for a byte. */
  void add(String bytes) {
    String masked = noise.mask(bytes);
    noiseLength += bytes.length() - masked.length();
    byte[] kept = masked.getBytes(ISO_8859_1);
    low.update(kept);
    high.update(kept);
    length += kept.length;
  }

  void add(byte[] bytes, int start, int end) {
    add(new String(bytes, start, end - start, ISO_8859_1));
  }

  /** Reads to the end. No piece of noise holds a line's end or a NUL, so chunks end at those. */
  void add(InputStream input, ReadLimits limits) throws IOException {
    byte[] chunk = new byte[CHUNK];
    int held = input.readNBytes(chunk, 0, CHUNK);
    while (held == CHUNK) {
      limits.stopIfCancelled();
      if (length > limits.digestBytes()) {
        throw new ReadLimits.TooLongException();
      }
      int end = CHUNK;
      while (end > 0 && chunk[end - 1] != '\n' && chunk[end - 1] != 0) {
        end--;
      }
      end = end == 0 ? CHUNK : end;
      add(chunk, 0, end);
      System.arraycopy(chunk, end, chunk, 0, CHUNK - end);
      held = CHUNK - end + input.readNBytes(chunk, CHUNK - end, end);
    }
    add(chunk, 0, held);
  }

  /** By how much the noise was longer than its masks. */
  long noiseLength() {
    return noiseLength;
  }

  Binary.Part part() {
    return new Binary.Part(
        length, HexFormat.of().toHexDigits(high.getValue() << 32 | low.getValue()));
  }
}
