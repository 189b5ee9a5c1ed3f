package dev.jlit.runner.ci.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.util.XmlText;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** Markdown of a limited size, in which the text of tests and tools stays text. */
final class Markdown {
  private static final String CUT_SHORT =
      "\nThe rest is left out, to stay within GitHub's limit on size.\n";
  private static final String SPECIAL = "\\`*_[]<>|~&$#@!";

  private final StringBuilder page = new StringBuilder();
  private final long maxBytes;
  private int bytes;
  private boolean full;

  /** It takes at most {@code room} bytes, but always its first piece. */
  Markdown(long room) {
    maxBytes = room - CUT_SHORT.length();
  }

  /** Adds the whole piece or, from the first that does not fit, nothing. */
  void add(String piece) {
    bytes += full ? 0 : piece.getBytes(UTF_8).length;
    full = bytes > maxBytes && !page.isEmpty();
    if (!full) {
      page.append(piece);
    }
  }

  void addParagraph(String line) {
    if (!line.isEmpty()) {
      add("\n" + text(line) + "\n");
    }
  }

  void addRow(String label, List<String> cells) {
    add("| " + label + " | " + String.join(" | ", cells) + " |\n");
  }

  void addRemainder(int count) {
    if (count > 0) {
      add("\n… and " + count + " more.\n");
    }
  }

  void writeTo(Writer out) throws IOException {
    out.append(page).append(full ? CUT_SHORT : "");
  }

  /** The text on one line, with nothing left that Markdown would act on. */
  static String text(String raw) {
    StringBuilder escaped = new StringBuilder();
    for (char c : oneLine(raw).toCharArray()) {
      escaped.append(SPECIAL.indexOf(c) >= 0 ? "\\" : "").append(c);
    }
    return escaped.toString();
  }

  /** The text as code, in which a pull request takes no {@code @name} for a mention. */
  static String code(String raw) {
    String line = oneLine(raw);
    String ticks = ticks(line, "`");
    String padding = line.contains("`") ? " " : "";
    return line.isBlank() ? "" : ticks + padding + line + padding + ticks;
  }

  /** The same for a table, whose rows are split before their code is read. */
  static String cell(String raw) {
    return code(raw).replace("|", "\\|");
  }

  static String block(String language, String raw) {
    String lines = XmlText.valid(raw).stripTrailing();
    String fence = ticks(lines, "```");
    return "\n" + fence + language + "\n" + lines + "\n" + fence + "\n";
  }

  private static String ticks(String content, String fewest) {
    String ticks = fewest;
    while (content.contains(ticks)) {
      ticks += "`";
    }
    return ticks;
  }

  private static String oneLine(String raw) {
    return XmlText.valid(raw).replaceAll("[\\x00-\\x1f]", " ");
  }
}
