package dev.jlit.filecheck.syntax;

import dev.jlit.filecheck.text.Source;
import org.jspecify.annotations.Nullable;

/**
 * Something wrong with a check file or an option.
 *
 * @param source where it is, or null if the message is a whole line that needs no place
 * @param spaced whether LLVM prints an empty line after it
 */
public record Fault(String message, @Nullable Source source, int offset, boolean spaced) {
  /** A fault that has no place in a file. */
  public static Fault unplaced(String message) {
    return new Fault(message, null, 0, false);
  }
}
