package dev.jlit.runner.os.warm;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;

/**
 * Where and when the tests of a run may have written files.
 *
 * @param sinceNanos the start of the run, counted from 1970
 */
record TestWriteScope(Collection<Path> folders, long sinceNanos) {
  boolean includes(Path realPath) throws IOException {
    for (Path folder : folders) {
      if (folder.toFile().exists() && realPath.startsWith(folder.toRealPath())) {
        return true;
      }
    }
    return false;
  }
}
