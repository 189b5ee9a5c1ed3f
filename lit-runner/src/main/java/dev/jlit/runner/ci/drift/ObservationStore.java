package dev.jlit.runner.ci.drift;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.ci.store.JsonFiles;
import dev.jlit.runner.os.process.StreamCopy;
import dev.jlit.runner.toolchain.kernels.Listings;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * Holds observations until the other side of their comparison is in. Once they have taken their
 * share of the heap, the later ones go to a temporary file. Thread-safe.
 */
final class ObservationStore implements AutoCloseable {
  /** What a string in a list takes beside its characters. */
  private static final int STRING_BYTES = 48;

  /** The machine code of the observations' kernels. */
  final Listings listings = new Listings();

  /** The kernels of each output that has been read, by its digest, since reruns repeat them. */
  final Map<String, ObservedKernels> kernels = new ConcurrentHashMap<>();

  private final StreamCopy file = new StreamCopy(0, Long.MAX_VALUE);
  private long room = Runtime.getRuntime().maxMemory() / 16;

  synchronized Supplier<Observation> put(Observation seen) {
    room -= room < 0 ? 0 : sizeOf(seen);
    if (room >= 0) {
      return () -> seen;
    }
    byte[] json = JsonFiles.GSON.toJson(seen).getBytes(UTF_8);
    long start = file.size();
    file.write(json, 0, json.length);
    return () -> read(start, json.length);
  }

  @Override
  public synchronized void close() {
    file.close();
  }

  private synchronized Observation read(long start, int length) {
    try (InputStream input = file.openAt(start)) {
      return JsonFiles.GSON.fromJson(
          new String(input.readNBytes(length), UTF_8), Observation.class);
    } catch (IOException e) {
      return Observation.unread("an output cannot be kept: " + e.getMessage());
    }
  }

  private static long sizeOf(Observation seen) {
    long parts = seen.binaries().values().stream().mapToLong(each -> each.parts().size()).sum();
    return 4 * STRING_BYTES * (1 + parts)
        + seen.texts().flatMap(List::stream).mapToLong(line -> line.length() + STRING_BYTES).sum();
  }
}
