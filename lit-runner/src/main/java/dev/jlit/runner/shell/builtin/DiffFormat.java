package dev.jlit.runner.shell.builtin;

import dev.jlit.runner.shell.builtin.LineMatcher.Region;
import java.io.InterruptedIOException;
import java.util.List;

/** Writes the differences of two files in the unified or the context format. */
final class DiffFormat {
  /** A file's name and its lines, each with its newline if it has one. */
  record Side(String name, List<String> lines) {}

  private final List<String> a;
  private final List<String> b;
  private final StringBuilder out = new StringBuilder();

  private DiffFormat(List<String> a, List<String> b) {
    this.a = a;
    this.b = b;
  }

  static String render(Side from, Side to, boolean unified, int context)
      throws InterruptedIOException {
    String heading =
        (unified ? "--- " : "*** ")
            + from.name()
            + "\n"
            + (unified ? "+++ " : "--- ")
            + to.name()
            + "\n";
    return heading + hunks(from.lines(), to.lines(), unified, context);
  }

  static String hunks(List<String> from, List<String> to, boolean unified, int context)
      throws InterruptedIOException {
    DiffFormat format = new DiffFormat(from, to);
    List<Region> changes = LineMatcher.changes(from, to);
    for (int first = 0, end; first < changes.size(); first = end) {
      end = first + 1;
      while (end < changes.size()
          && changes.get(end).aStart() - changes.get(end - 1).aEnd() <= 2L * context) {
        end++;
      }
      List<Region> hunk = changes.subList(first, end);
      Region bounds = format.withContext(hunk.get(0), hunk.get(hunk.size() - 1), context);
      if (unified) {
        format.unifiedHunk(hunk, bounds);
      } else {
        format.contextHunk(hunk, bounds);
      }
    }
    return format.out.toString();
  }

  private Region withContext(Region first, Region last, int context) {
    int before = Math.min(context, first.aStart());
    int after = Math.min(context, a.size() - last.aEnd());
    return new Region(
        first.aStart() - before, last.aEnd() + after, first.bStart() - before, last.bEnd() + after);
  }

  private void unifiedHunk(List<Region> hunk, Region bounds) {
    out.append("@@ -").append(unifiedRange(bounds.aStart(), bounds.aEnd()));
    out.append(" +").append(unifiedRange(bounds.bStart(), bounds.bEnd())).append(" @@\n");
    int next = bounds.aStart();
    for (Region change : hunk) {
      lines(" ", a, next, change.aStart());
      lines("-", a, change.aStart(), change.aEnd());
      lines("+", b, change.bStart(), change.bEnd());
      next = change.aEnd();
    }
    lines(" ", a, next, bounds.aEnd());
  }

  private void contextHunk(List<Region> hunk, Region bounds) {
    out.append("***************\n*** ");
    out.append(contextRange(bounds.aStart(), bounds.aEnd())).append(" ****\n");
    contextSide(a, hunk, bounds, "- ");
    out.append("--- ").append(contextRange(bounds.bStart(), bounds.bEnd())).append(" ----\n");
    contextSide(b, hunk.stream().map(DiffFormat::swap).toList(), swap(bounds), "+ ");
  }

  /** Lists the regions' first side, unless none of its lines changed. */
  private void contextSide(List<String> side, List<Region> hunk, Region bounds, String onlyHere) {
    if (hunk.stream().allMatch(change -> change.aStart() == change.aEnd())) {
      return;
    }
    int next = bounds.aStart();
    for (Region change : hunk) {
      lines("  ", side, next, change.aStart());
      lines(
          change.bStart() == change.bEnd() ? onlyHere : "! ", side, change.aStart(), change.aEnd());
      next = change.aEnd();
    }
    lines("  ", side, next, bounds.aEnd());
  }

  private void lines(String mark, List<String> side, int start, int end) {
    for (String line : side.subList(start, end)) {
      out.append(mark).append(line);
    }
  }

  private static Region swap(Region region) {
    return new Region(region.bStart(), region.bEnd(), region.aStart(), region.aEnd());
  }

  private static String unifiedRange(int start, int end) {
    return switch (end - start) {
      case 0 -> start + ",0";
      case 1 -> String.valueOf(end);
      default -> (start + 1) + "," + (end - start);
    };
  }

  private static String contextRange(int start, int end) {
    return end - start <= 1 ? String.valueOf(end) : (start + 1) + "," + end;
  }
}
