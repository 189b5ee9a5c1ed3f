package dev.jlit.runner.rewrite.record;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file as a call found it, which a later RUN line may have changed or removed.
 *
 * @param path absolute and normalized; for standard input, that of the copy
 * @param copy holds the content until the session closes; null if there was no such file
 */
public record Operand(Path path, @Nullable Path copy) {
  public boolean exists() {
    return copy != null;
  }

  /** Empty if there was no such file. */
  public byte[] content() throws IOException {
    return copy == null ? new byte[0] : Files.readAllBytes(copy);
  }
}
