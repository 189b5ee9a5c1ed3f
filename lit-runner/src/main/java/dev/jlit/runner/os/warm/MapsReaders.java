package dev.jlit.runner.os.warm;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the tools that may read their own {@code /proc/self/maps}, as Abseil's symbolizer does.
 * There a huge page's copy stands in the place of their file. For one thread.
 */
final class MapsReaders {
  private static final byte[] WORD = "/maps\0".getBytes(US_ASCII);
  private static final int BUFFER_BYTES = 256 << 10;

  private final TestWriteScope reach;
  private final ByteBuffer buffer = ByteBuffer.allocateDirect(WORD.length + BUFFER_BYTES).put(WORD);
  private final Map<String, Boolean> searched = new HashMap<>();

  MapsReaders(TestWriteScope reach) {
    this.reach = reach;
  }

  boolean includes(List<Mapping> tool) throws MustStartCold {
    for (Mapping mapping : tool) {
      // Code lies apart from constants, unless the file begins with it. glibc seeks only its stack.
      if (mapping.isReadOnlyFile()
          && (!mapping.isExecutable() || mapping.offset() == 0)
          && !mapping.isOfLibc()
          && holdsWord(MappedFile.of(mapping, reach), mapping.offset(), mapping.bytes())) {
        return true;
      }
    }
    return false;
  }

  private boolean holdsWord(MappedFile file, long offset, long bytes) throws MustStartCold {
    String name = file.nameOf(offset, bytes);
    if (!searched.containsKey(name)) {
      long word = Libc.addressOf(buffer);
      long text = word + WORD.length;
      boolean found = false;
      for (long done = 0; done < bytes && !found; done += BUFFER_BYTES - WORD.length) {
        long count = file.read(offset + done, text, Math.min(BUFFER_BYTES, bytes - done));
        found = Libc.memmem(text, count, word, WORD.length) != 0;
      }
      searched.put(name, found);
    }
    return Boolean.TRUE.equals(searched.get(name));
  }
}
