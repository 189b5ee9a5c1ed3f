package dev.jlit.runner.explain;

import dev.jlit.filecheck.explain.Terminal;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Picks the lines that matter out of a program's output, and makes them fit to print. */
final class Excerpts {
  private static final int ROWS = 6;
  private static final int PARAGRAPH_ROWS = 12;
  private static final String INDENT = "  | ";

  /** A leading {@code file:line:} or {@code file:line:column:}. */
  private static final Pattern PLACE = Pattern.compile("^[^:]{1,1000}:\\d+:(?:\\d+:)? ");

  private static final Pattern COMPLAINT = Pattern.compile("(?i)\\berror\\b ?:|assertion .*failed");
  private static final Pattern COLOUR = Pattern.compile("\u001b\\[[0-9;]*[mK]");

  private final Path folder;

  Excerpts(Path folder) {
    this.folder = folder.toAbsolutePath();
  }

  /** The text with the paths under the folder made relative, and with nothing harmful. */
  String clean(String text) {
    String plain = COLOUR.matcher(text).replaceAll("").replace('\t', ' ');
    if (folder.getParent() != null) {
      String prefix = Pattern.quote(folder + File.separator);
      plain = plain.replaceAll("(?<![\\w./-])" + prefix + "(?=[^\\s'\"])", "");
    }
    return Terminal.harmless(plain);
  }

  String row(String text) {
    return Terminal.fit(clean(text), Terminal.WIDTH);
  }

  /** A message of ours, wrapped; or the start and the end of a long one. */
  List<String> paragraph(String text) {
    List<String> rows = new ArrayList<>();
    for (String line : text.strip().lines().toList()) {
      String rest = Terminal.fit(clean(line), 3 * Terminal.WIDTH);
      int blank;
      while (rest.length() > Terminal.WIDTH
          && (blank = rest.lastIndexOf(' ', Terminal.WIDTH)) > 2) {
        rows.add(rest.substring(0, blank));
        rest = "  " + rest.substring(blank + 1);
      }
      rows.add(rest);
    }
    int extra = rows.size() - PARAGRAPH_ROWS;
    if (extra > 1) {
      rows.subList(PARAGRAPH_ROWS / 2, PARAGRAPH_ROWS / 2 + extra).clear();
      rows.add(PARAGRAPH_ROWS / 2, leftOut(extra));
    }
    return rows;
  }

  /** Output from its first error message on or, if it has none, its last lines. */
  List<String> quote(String output) {
    List<String> lines = nonBlankLines(output);
    int complaint = indexOfComplaint(lines);
    return quote(lines, complaint >= 0 ? complaint : Math.max(0, lines.size() - ROWS), ROWS);
  }

  List<String> quote(List<String> lines, int first, int count) {
    List<String> rows = new ArrayList<>();
    int end = Math.min(lines.size(), first + count);
    for (String line : lines.subList(first, end)) {
      rows.add(
          (INDENT + Terminal.fit(clean(line), Terminal.WIDTH - INDENT.length())).stripTrailing());
    }
    if (rows.size() < lines.size()) {
      rows.add("  " + leftOut(lines.size() - rows.size()));
    }
    return rows;
  }

  /** The first error message of some output, without the file and line that it names; or "". */
  String complaint(String output) {
    List<String> lines = nonBlankLines(output);
    int index = indexOfComplaint(lines);
    return index < 0 ? "" : withoutPlace(clean(lines.get(index)));
  }

  static String withoutPlace(String message) {
    return PLACE.matcher(message).replaceFirst("");
  }

  static List<String> nonBlankLines(String text) {
    return text.lines().filter(line -> !line.isBlank()).toList();
  }

  private static int indexOfComplaint(List<String> lines) {
    for (int i = 0; i < lines.size(); i++) {
      if (COMPLAINT.matcher(Terminal.head(lines.get(i), 2000)).find()) {
        return i;
      }
    }
    return -1;
  }

  private static String leftOut(int lines) {
    return "(" + lines + (lines == 1 ? " more line" : " more lines") + "; -v shows the whole log)";
  }
}
