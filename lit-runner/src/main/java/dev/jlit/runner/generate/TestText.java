package dev.jlit.runner.generate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.filecheck.Options;
import dev.jlit.filecheck.Outline;
import dev.jlit.runner.edit.RefusedUpdateException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A test's lines and directives, and edits of them. Lines keep their indexes, counted from 0. */
final class TestText {
  private static final String BOM = "\uFEFF";

  private final String start;
  private final String lineEnd;
  private final List<String> lines = new ArrayList<>();
  private final List<String> ends = new ArrayList<>();
  private final SortedMap<Integer, OldCheck> checks = new TreeMap<>();
  private final BitSet removed = new BitSet();
  private final Map<Integer, List<String>> inserted = new HashMap<>();

  TestText(byte[] content, Collection<String> prefixes) throws RefusedUpdateException {
    String text = new String(content, UTF_8);
    if (!Arrays.equals(text.getBytes(UTF_8), content)) {
      throw new RefusedUpdateException("the test is not in UTF-8");
    }
    start = text.startsWith(BOM) ? BOM : "";
    lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
    for (String line :
        Pattern.compile("(?<=\n)").splitAsStream(text.substring(start.length())).toList()) {
      int length = line.length() - (line.endsWith("\r\n") ? 2 : line.endsWith("\n") ? 1 : 0);
      if (line.lastIndexOf('\r', length - 1) >= 0) {
        throw new RefusedUpdateException("a line of the test ends with a lone carriage return");
      }
      lines.add(line.substring(0, length));
      ends.add(line.substring(length));
    }
    Options options = Options.builder().checkPrefixes(prefixes.toArray(String[]::new)).build();
    for (Outline.CheckLine directive : Outline.of(content, options).directives()) {
      int index = directive.name().start().line() - 1;
      checks.put(index, OldCheck.of(directive, lines.get(index)));
    }
  }

  int size() {
    return lines.size();
  }

  /** "" outside the file. */
  String line(int index) {
    return index >= 0 && index < lines.size() ? lines.get(index) : "";
  }

  @Nullable OldCheck check(int index) {
    return checks.get(index);
  }

  SortedMap<Integer, OldCheck> checks() {
    return checks;
  }

  /** How a comment starts, as the first RUN line shows it. */
  String lead() {
    for (String line : lines) {
      int keyword = line.indexOf("RUN:");
      if (keyword >= 0) {
        String lead = line.substring(0, keyword).strip();
        return lead.isEmpty() ? "" : lead.contains("*") ? "// " : lead + " ";
      }
    }
    return "";
  }

  void remove(int from, int to) {
    removed.set(from, to);
  }

  boolean isRemoved(int index) {
    return removed.get(index);
  }

  /** Puts lines above one, and below those that were put there before. */
  void insert(int index, List<String> more) {
    inserted.computeIfAbsent(index, absent -> new ArrayList<>()).addAll(more);
  }

  /** With the edits. A line that is put back where it was keeps its line end. */
  byte[] bytes() {
    StringBuilder text = new StringBuilder(start);
    boolean open = false;
    for (int i = 0; i <= lines.size(); i++) {
      int old = i;
      for (String line : inserted.getOrDefault(i, List.of())) {
        boolean same = removed.get(old) && line.equals(line(old));
        String end = same ? ends.get(old) : lineEnd;
        text.append(open ? lineEnd : "").append(line).append(end);
        open = end.isEmpty();
        old++;
      }
      if (i < lines.size() && !removed.get(i)) {
        text.append(open ? lineEnd : "").append(lines.get(i)).append(ends.get(i));
        open = ends.get(i).isEmpty();
      }
    }
    return text.toString().getBytes(UTF_8);
  }
}
