package dev.jlit.runner.engine.explain;

import dev.jlit.filecheck.explain.Terminal;
import dev.jlit.runner.toolchain.Diagnostic;
import dev.jlit.runner.toolchain.Diagnostics;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Makes text fit to print: harmless, with short paths, and in rows of a terminal's width. */
final class Excerpts {
  private static final int PARAGRAPH_ROWS = 12;
  private static final String INDENT = "  | ";

  /** A summary is also a key, so its length does not depend on the terminal. */
  private static final int SUMMARY_CHARS = 240;

  private static final Pattern COLOUR = Pattern.compile("\u001b\\[[0-9;]*[mK]");
  private static final Pattern CARET = Pattern.compile("[ \\t\\d|~]*\\^[~^]*");

  /** The folder in {@code /opt/llvm/bin/llc: error: ...}. */
  private static final Pattern TOOL_FOLDER =
      Pattern.compile("(?:^|(?<=: ))/[^: ]{0,300}/bin/(?=[^:/ ]{1,100}: )");

  private final Path folder;
  private final int width;

  Excerpts(Path folder, int width) {
    this.folder = folder.toAbsolutePath();
    this.width = width;
  }

  int width() {
    return width;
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

  String summary(String text) {
    return Terminal.fit(clean(text), SUMMARY_CHARS);
  }

  /** The lines of some output, without colours or blank lines. */
  static List<String> lines(String output) {
    return Diagnostics.nonBlankLines(COLOUR.matcher(output).replaceAll(""));
  }

  /** A message of ours, wrapped; or the start and the end of a long one. */
  List<String> paragraph(String text) {
    List<String> rows = new ArrayList<>();
    for (String line : text.strip().lines().toList()) {
      rows.addAll(wrap(line, width));
    }
    int extra = rows.size() - PARAGRAPH_ROWS;
    if (extra > 1) {
      rows.subList(PARAGRAPH_ROWS / 2, PARAGRAPH_ROWS / 2 + extra).clear();
      rows.add(PARAGRAPH_ROWS / 2, leftOut(extra));
    }
    return rows;
  }

  /** The lines of some output that say what went wrong. */
  List<String> quote(String output) {
    List<String> all = lines(output);
    List<String> lines = Diagnostics.withoutBanners(all);
    List<String> said = lines.isEmpty() ? all : lines;
    return quote(Diagnostics.excerpt(said), said.size());
  }

  /** Some of {@code total} lines. Messages are wrapped, so that none of their words is lost. */
  List<String> quote(List<String> lines, int total) {
    List<String> rows = new ArrayList<>();
    int room = width - INDENT.length();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      if (i + 1 < lines.size() && CARET.matcher(lines.get(i + 1)).matches()) {
        addAroundCaret(clean(line), clean(lines.get(++i)), room, rows);
      } else if (Diagnostics.isFrame(line)
          || (line.length() > Diagnostics.LONGEST_SENTENCE && !Diagnostic.isError(line))) {
        rows.add(Terminal.head(clean(line), room));
      } else {
        rows.addAll(wrap(line, room));
      }
    }
    rows.replaceAll(row -> (INDENT + row).stripTrailing());
    if (lines.size() < total) {
      rows.add("  " + leftOut(total - lines.size()));
    }
    return rows;
  }

  private static void addAroundCaret(String source, String caret, int room, List<String> rows) {
    int from = source.length() <= room ? 0 : Math.max(0, caret.indexOf('^') - room / 3);
    from = Math.min(from, source.length());
    String gap = from > 0 ? Terminal.GAP : "";
    rows.add(Terminal.head(gap + source.substring(from), room));
    String carets = " ".repeat(gap.length()) + caret.substring(Math.min(from, caret.length()));
    rows.add(carets.substring(0, Math.min(room, carets.length())));
  }

  private List<String> wrap(String line, int room) {
    String text = TOOL_FOLDER.matcher(clean(line)).replaceAll("");
    return Terminal.wrap(Terminal.fit(text, 2 * Diagnostics.LONGEST_SENTENCE), room);
  }

  private static String leftOut(int lines) {
    return "(" + lines + (lines == 1 ? " more line" : " more lines") + "; -v shows the whole log)";
  }
}
