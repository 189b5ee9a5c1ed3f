package dev.jlit.runner.toolchain.jobs;

import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * Joins the lines that CMake has wrapped in an error or a warning. There each line of the text is a
 * paragraph, unless it starts with a blank and so stays as it is.
 */
final class CMakeMessages {
  private static final Pattern HEADING = Pattern.compile("CMake (?:\\w+ )?(?:Error|Warning)\\b.*:");
  private static final int OUTSIDE = -1;

  private final Consumer<String> lines;
  private final StringBuilder paragraph = new StringBuilder();

  /** That of the current message's paragraphs. */
  private int indent = OUTSIDE;

  CMakeMessages(Consumer<String> lines) {
    this.lines = lines;
  }

  void take(String logged) {
    if (indent == OUTSIDE && !logged.contains("CMake ")) {
      lines.accept(logged);
      return;
    }
    String line = LogLine.bare(logged).stripTrailing();
    String text = line.stripLeading();
    int own = line.length() - text.length();
    if (own == indent && !text.isEmpty()) {
      paragraph.append(paragraph.isEmpty() ? "" : " ").append(text);
      return;
    }
    finish();
    lines.accept(logged);
    if (HEADING.matcher(text).matches()) {
      indent = own + 2;
    } else if (own < indent && !text.isEmpty()) {
      indent = OUTSIDE;
    }
  }

  /** Passes on the paragraph that it holds. */
  void finish() {
    if (!paragraph.isEmpty()) {
      lines.accept(paragraph.toString());
      paragraph.setLength(0);
    }
  }
}
