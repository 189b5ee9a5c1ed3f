package dev.jlit.runner.edit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.filecheck.update.RefusedUpdateException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Traces a file that {@code split-file} wrote back to its part of the file that was split. */
final class SplitFiles {
  private static final Pattern SEPARATOR = Pattern.compile("(?md)^(?://|.)--- (.*?)\r?(?:\n|\\z)");

  /** A part of a file, by the name after its separator. */
  record Origin(Path file, String name) {}

  private final Map<Path, Path> fileByFolder = new LinkedHashMap<>();

  void add(Path file, Path folder) throws IOException {
    fileByFolder.put(folder.toRealPath(), file);
  }

  /** Null if no split wrote the file. */
  @Nullable Origin originOf(Path written) throws IOException {
    Path real = written.toRealPath();
    for (Map.Entry<Path, Path> split : fileByFolder.entrySet()) {
      if (real.startsWith(split.getKey())) {
        String name = split.getKey().relativize(real).toString().replace(File.separatorChar, '/');
        if (seek(new String(Files.readAllBytes(split.getValue()), ISO_8859_1), name) != null) {
          return new Origin(split.getValue(), name);
        }
      }
    }
    return null;
  }

  /** Replaces the part, which {@code split-file} wrote as {@code before}. */
  static byte[] splice(byte[] file, String name, byte[] before, byte[] after)
      throws RefusedUpdateException {
    String whole = new String(file, ISO_8859_1);
    Matcher separator = seek(whole, name);
    if (separator == null) {
      throw new RefusedUpdateException("the part " + name + " is gone");
    }
    int start = separator.end();
    int end = separator.find() ? separator.start() : whole.length();
    String old = new String(before, ISO_8859_1);
    // With --leading-lines, empty lines stand for all that is above the part.
    String padding = old.substring(0, Math.max(0, old.length() - (end - start)));
    String fresh = new String(after, ISO_8859_1);
    if (!padding.isBlank() || !old.equals(padding + whole.substring(start, end))) {
      throw new RefusedUpdateException("the test changes " + name + " after split-file writes it");
    }
    boolean endsLine = fresh.isEmpty() || fresh.endsWith("\n") || end == whole.length();
    if (!fresh.startsWith(padding) || !endsLine || SEPARATOR.matcher(fresh).find()) {
      throw new RefusedUpdateException("the new text of " + name + " cannot be a split-file part");
    }
    String content =
        whole.substring(0, start) + fresh.substring(padding.length()) + whole.substring(end);
    return content.getBytes(ISO_8859_1);
  }

  private static @Nullable Matcher seek(String whole, String name) {
    String wanted = new String(name.getBytes(UTF_8), ISO_8859_1);
    Matcher separator = SEPARATOR.matcher(whole);
    while (separator.find()) {
      if (separator.group(1).equals(wanted)) {
        return separator;
      }
    }
    return null;
  }
}
