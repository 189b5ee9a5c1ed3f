package dev.jlit.runner.suite.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.filecheck.Check;
import dev.jlit.filecheck.Options;
import dev.jlit.filecheck.Outline;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A test or a check file as text: its lines, its directives, and edits of them. Lines keep their
 * indexes, counted from 0, and a line that is not edited keeps its bytes. Not thread-safe.
 */
public final class TestDocument {
  private static final String BYTE_ORDER_MARK = "\u00EF\u00BB\u00BF";

  /** One char for each byte. */
  private final String raw;

  private final String usualEnd;

  /** Where each line starts in {@link #raw}, and then where the last one ends. */
  private final int[] starts;

  private final List<String> lines = new ArrayList<>();
  private final SortedMap<Integer, DirectiveLine> checks = new TreeMap<>();
  private final BitSet removed = new BitSet();
  private final Map<Integer, List<String>> inserted = new HashMap<>();
  private final Map<Integer, List<String>> replaced = new HashMap<>();

  public TestDocument(byte[] content) {
    raw = new String(content, StandardCharsets.ISO_8859_1);
    usualEnd = raw.contains("\r\n") ? "\r\n" : "\n";
    int[] found = new int[16];
    int start = raw.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length() : 0;
    for (int next; start < raw.length(); start = next) {
      int newline = raw.indexOf('\n', start);
      next = newline < 0 ? raw.length() : newline + 1;
      int end =
          newline < 0
              ? next
              : newline > start && raw.charAt(newline - 1) == '\r' ? newline - 1 : newline;
      found = lines.size() + 1 < found.length ? found : Arrays.copyOf(found, 2 * found.length);
      found[lines.size()] = start;
      lines.add(new String(content, start, end - start, UTF_8));
    }
    found[lines.size()] = start;
    starts = found;
  }

  /** One whose {@link #checks} are the directives of these prefixes. */
  public TestDocument(byte[] content, Collection<String> prefixes) {
    this(content);
    Options options = Options.builder().checkPrefixes(prefixes.toArray(String[]::new)).build();
    for (Outline.CheckLine directive : Outline.of(content, options).directives()) {
      int index = directive.name().start().line() - 1;
      checks.put(index, DirectiveLine.of(directive, lines.get(index)));
    }
  }

  public int size() {
    return lines.size();
  }

  /** The line as it was read, without its end; "" outside the file. */
  public String line(int index) {
    return index >= 0 && index < lines.size() ? lines.get(index) : "";
  }

  public @Nullable DirectiveLine check(int index) {
    return checks.get(index);
  }

  public SortedMap<Integer, DirectiveLine> checks() {
    return checks;
  }

  /** The lines that some prefix would make a directive with this suffix, such as {@code -NOT}. */
  public SortedMap<Integer, DirectiveLine> checksOfAnyPrefix(Check.Kind kind) {
    String suffix = "-" + kind.name();
    Pattern directive = Pattern.compile("([\\w-]+)(" + suffix + "(?:\\{LITERAL})?):(\\s*)(.*)");
    SortedMap<Integer, DirectiveLine> found = new TreeMap<>();
    for (int i = 0; i < lines.size(); i++) {
      Matcher parts = lines.get(i).contains(suffix) ? directive.matcher(lines.get(i)) : null;
      if (parts != null && parts.find()) {
        String pattern = parts.group(4).stripTrailing();
        found.put(
            i,
            new DirectiveLine(
                kind,
                lines.get(i).substring(0, parts.start()),
                parts.group(1),
                parts.group(2),
                parts.group(3),
                pattern,
                parts.group(4).substring(pattern.length()),
                List.of()));
      }
    }
    return found;
  }

  /** How a comment starts, as the first RUN line shows it. */
  public String lead() {
    for (String line : lines) {
      int keyword = line.indexOf("RUN:");
      if (keyword >= 0) {
        String lead = line.substring(0, keyword).strip();
        return lead.isEmpty() ? "" : lead.contains("*") ? "// " : lead + " ";
      }
    }
    return "";
  }

  public void remove(int from, int to) {
    removed.set(from, to);
  }

  public boolean isRemoved(int index) {
    return removed.get(index);
  }

  /** Puts lines above one, and below those that were put there before. */
  public void insert(int index, List<String> more) {
    inserted.computeIfAbsent(index, absent -> new ArrayList<>()).addAll(more);
  }

  /** Puts lines in the place of one, or of what has replaced it. They end as it does. */
  public void replace(int index, List<String> others) {
    replaced.put(index, others);
  }

  /** With the edits. A line that is put back where it was keeps its line end. */
  public byte[] bytes() {
    StringBuilder text = new StringBuilder(raw.length()).append(raw, 0, starts[0]);
    for (int i = 0; i <= lines.size(); i++) {
      int old = i;
      for (String line : inserted.getOrDefault(i, List.of())) {
        append(text, line, removed.get(old) && line.equals(line(old)) ? endOf(old) : usualEnd);
        old++;
      }
      if (replaced.containsKey(i)) {
        for (String line : replaced.get(i)) {
          append(text, line, endOf(i));
        }
      } else if (i < lines.size() && !removed.get(i)) {
        endLastLine(text).append(raw, starts[i], starts[i + 1]);
      }
    }
    return text.toString().getBytes(StandardCharsets.ISO_8859_1);
  }

  private void append(StringBuilder text, String line, String end) {
    endLastLine(text)
        .append(new String(line.getBytes(UTF_8), StandardCharsets.ISO_8859_1))
        .append(end);
  }

  private StringBuilder endLastLine(StringBuilder text) {
    boolean isOpen = text.length() > starts[0] && text.charAt(text.length() - 1) != '\n';
    return isOpen ? text.append(usualEnd) : text;
  }

  private String endOf(int index) {
    if (index >= lines.size()) {
      return usualEnd;
    }
    int end = starts[index + 1];
    return end - starts[index] >= 2 && raw.startsWith("\r\n", end - 2)
        ? "\r\n"
        : raw.startsWith("\n", end - 1) ? "\n" : "";
  }
}
