package dev.jlit.runner.watch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Tells which tests may read a file, by whether any line, such as an include, names it. */
final class Mentions {
  private static final long MAX_BYTES = 64 << 20;

  private Mentions() {}

  /** False also if the test is not a readable file of text, as a GoogleTest shard is not. */
  static boolean of(Path test, Path file) {
    String name = new String(String.valueOf(file.getFileName()).getBytes(UTF_8), ISO_8859_1);

    try {
      if (!Files.isRegularFile(test) || Files.size(test) > MAX_BYTES) {
        return false;
      }
      String text = Files.readString(test, ISO_8859_1);
      return text.contains(name)
          && Pattern.compile("(?<![\\w.-])" + Pattern.quote(name) + "(?![\\w-])")
              .matcher(text)
              .find();
    } catch (IOException unreadable) {
      return false;
    }
  }
}
