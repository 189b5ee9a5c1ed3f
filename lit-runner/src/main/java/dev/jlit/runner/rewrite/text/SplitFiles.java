package dev.jlit.runner.rewrite.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds and replaces the parts of a file that {@code split-file} takes apart. */
public final class SplitFiles {
  public static final String PROGRAM = "split-file";
  private static final Pattern SEPARATOR = Pattern.compile("(?md)^(?://|.)--- (.*?)\r?(?:\n|\\z)");

  private SplitFiles() {}

  public static boolean hasPart(byte[] file, String name) {
    return seek(new String(file, ISO_8859_1), name) != null;
  }

  /** Replaces the part, which {@code split-file} wrote as {@code before}. */
  public static byte[] splice(byte[] file, String name, byte[] before, byte[] after)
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
