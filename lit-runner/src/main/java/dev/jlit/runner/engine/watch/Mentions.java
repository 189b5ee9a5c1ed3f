package dev.jlit.runner.engine.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Tells which files a test may read, by whether any line, such as an include, names them. */
final class Mentions {
  private static final long MAX_BYTES = 64 << 20;
  private static final Pattern QUOTED_PATH_ABOVE = Pattern.compile("[\"'](\\.\\./[^\"'\\n]+)[\"']");

  private final String text;

  private Mentions(String text) {
    this.text = text;
  }

  /** There are none if the test is not a readable file, as a GoogleTest shard is not. */
  static Mentions in(Path test) {
    try {
      boolean isText = Files.isRegularFile(test) && Files.size(test) <= MAX_BYTES;
      return new Mentions(isText ? new String(Files.readAllBytes(test), UTF_8) : "");
    } catch (IOException unreadable) {
      return new Mentions("");
    }
  }

  boolean includeNameOf(Path file) {
    String name = String.valueOf(file.getFileName());
    return text.contains(name)
        && Pattern.compile("(?<![\\w.-])" + Pattern.quote(name) + "(?![\\w-])")
            .matcher(text)
            .find();
  }

  /** The paths that leave the test's folder, as in {@code #include "../common.h"}. */
  List<String> quotedPathsAbove() {
    return text.contains("../")
        ? QUOTED_PATH_ABOVE.matcher(text).results().map(path -> path.group(1)).toList()
        : List.of();
  }
}
