package dev.jlit.runner.shell;

import java.io.File;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/** Makes the shell's short-lived files. */
final class Scratch {
  private Scratch() {}

  /** A new empty file in the test's TMPDIR. The JDK's own way loads a slow secure generator. */
  static File newFile(Map<String, String> environment) throws IOException {
    File folder = new File(environment.getOrDefault("TMPDIR", ""));
    if (!folder.isAbsolute() || !folder.isDirectory()) {
      folder = new File(System.getProperty("java.io.tmpdir"));
    }
    return newFileIn(folder);
  }

  static File newFileIn(File folder) throws IOException {
    while (true) {
      File file =
          new File(folder, "jlit-" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
      if (file.createNewFile()) {
        return file;
      }
    }
  }
}
