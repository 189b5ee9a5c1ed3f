package dev.jlit.runner.os.warm;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.jlit.runner.os.process.UserCache;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Finds the tools that may read their own {@code /proc/self/maps}, as Abseil's symbolizer does.
 * There a huge page's copy stands in the place of their file. For one thread.
 */
final class MapsReaders {
  private static final byte[] WORD = "/maps\0".getBytes(US_ASCII);
  private static final int BUFFER_BYTES = 256 << 10;

  /** A part of a file that may hold constants. */
  private record Constants(MappedFile file, long offset, long bytes) {
    String name() {
      return file.nameOf(offset, bytes);
    }
  }

  private final TestWriteScope reach;
  private final ByteBuffer buffer = ByteBuffer.allocateDirect(WORD.length + BUFFER_BYTES).put(WORD);
  private final Map<String, Boolean> searched = new HashMap<>();

  /**
   * The search reads 130 MB for clang, so each tool that passes leaves a list of its files here.
   */
  private final @Nullable Path records;

  MapsReaders(TestWriteScope reach, UserCache cache) {
    this.reach = reach;
    records = cache.folder("tools").orElse(null);
  }

  boolean includes(List<Mapping> tool) throws MustStartCold {
    List<Constants> parts = new ArrayList<>();
    Set<String> names = new TreeSet<>();
    for (Mapping mapping : tool) {
      // Code lies apart from constants, unless the file begins with it. glibc seeks only its stack.
      if (mapping.isReadOnlyFile()
          && (!mapping.isExecutable() || mapping.offset() == 0)
          && !mapping.isOfLibc()) {
        Constants part =
            new Constants(MappedFile.of(mapping, reach), mapping.offset(), mapping.bytes());
        parts.add(part);
        names.add(part.name());
      }
    }
    String listing = String.join("\n", names);
    Path record = records == null ? null : records.resolve(Integer.toHexString(listing.hashCode()));
    if (record != null && isRecorded(record, listing)) {
      return false;
    }
    for (Constants part : parts) {
      if (holdsWord(part)) {
        return true;
      }
    }
    if (record != null) {
      save(record, listing);
    }
    return false;
  }

  private static boolean isRecorded(Path record, String listing) {
    UserCache.markUsed(record);
    try {
      return Files.readString(record).equals(listing);
    } catch (IOException none) {
      return false;
    }
  }

  private static void save(Path record, String listing) {
    try {
      Files.writeString(record, listing);
      UserCache.removeUnused(record.resolveSibling(""));
    } catch (IOException readOnlyOrFull) {
      // The next run searches again.
    }
  }

  private boolean holdsWord(Constants part) throws MustStartCold {
    if (!searched.containsKey(part.name())) {
      long word = Libc.addressOf(buffer);
      long text = word + WORD.length;
      boolean found = false;
      for (long done = 0; done < part.bytes && !found; done += BUFFER_BYTES - WORD.length) {
        long count =
            part.file.read(part.offset + done, text, Math.min(BUFFER_BYTES, part.bytes - done));
        found = Libc.memmem(text, count, word, WORD.length) != 0;
      }
      searched.put(part.name(), found);
    }
    return Boolean.TRUE.equals(searched.get(part.name()));
  }
}
