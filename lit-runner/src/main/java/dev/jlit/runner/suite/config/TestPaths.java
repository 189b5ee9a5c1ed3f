package dev.jlit.runner.suite.config;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.UUID;

/**
 * The places that belong to one run of a test.
 *
 * @param workingFolder where its commands start
 * @param outputFolder the folder of {@code %t}
 */
public record TestPaths(Path source, Path workingFolder, Path outputFolder) {
  private static final String TEMPORARY = ".tmp";
  private static final String SCRIPT = ".script";
  private static final int DIGEST_CHARS = 13;

  /**
   * Each cell of a matrix has a folder of its own under {@code Output}; "" means no matrix. So has
   * each variant of a file.
   */
  public static TestPaths of(TestCase test, String cellFolder) {
    Path workingFolder = Objects.requireNonNull(test.execPath().getParent());
    ListedTest listed = test.listed();
    Path outputs = test.suite().outputRoot().resolve(listed.file()).resolveSibling("Output");
    if (listed.ownName() != null) {
      outputs = outputs.resolve("test-" + digestOf(listed.ownName()));
    }
    return new TestPaths(test.source(), workingFolder, outputs.resolve(cellFolder));
  }

  /** A folder's name for any text. Unlike hashCode, it does not take "O2" and "NQ" for one. */
  static String digestOf(String text) {
    UUID digest = UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8));
    return digest.toString().substring(0, DIGEST_CHARS);
  }

  /** Whether what follows a test's name in the names of its files starts at this index. */
  public static boolean startsOwnSuffix(String name, int index) {
    return name.startsWith(TEMPORARY, index) || name.startsWith(SCRIPT, index);
  }

  public String fileName() {
    return String.valueOf(source.getFileName());
  }

  public Path sourceFolder() {
    return Objects.requireNonNull(source.getParent());
  }

  /** The value of {@code %t}. */
  public Path temporary() {
    return outputFolder.resolve(fileName() + TEMPORARY);
  }

  /** Whether a file in the output folder is this test's {@code %t}, or named after that. */
  public boolean ownsTemporary(String name) {
    String own = fileName() + TEMPORARY;
    if (!name.startsWith(own)) {
      return false;
    }
    // The files of the test a.c.tmpl also start with the %t of a.c.
    for (int dot = name.indexOf('.', own.length()); dot >= 0; dot = name.indexOf('.', dot + 1)) {
      if (startsOwnSuffix(name, dot)
          && Files.isRegularFile(sourceFolder().resolve(name.substring(0, dot)))) {
        return false;
      }
    }
    return true;
  }

  /** Where an external shell's script is written. */
  public Path scriptFile() {
    return outputFolder.resolve(fileName() + SCRIPT);
  }
}
