package dev.jlit.runner.junit;

import java.net.URI;
import java.nio.file.Path;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.support.descriptor.DirectorySource;
import org.junit.platform.engine.support.descriptor.FilePosition;
import org.junit.platform.engine.support.descriptor.FileSource;

/**
 * Where a click on a node leads.
 *
 * @param line counted from 1; 0 for a folder
 */
record SourceLocation(Path path, int line) {
  TestSource source() {
    return line == 0
        ? DirectorySource.from(path.toFile())
        : FileSource.from(path.toFile(), FilePosition.from(line));
  }

  URI uri() {
    return line == 0 ? path.toUri() : URI.create(path.toUri() + "?line=" + line);
  }
}
