package dev.jlit.runner.toolchain;

import dev.jlit.filecheck.explain.Terminal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Shortens the diagnostic that another FileCheck than ours printed. It is made of messages of three
 * lines: a place and a text, a line of the source, and a caret under the place.
 */
public final class FileCheckMessages {
  private static final int BEFORE_CARET = 24;
  private static final int WIDTH = 88;
  private static final Pattern FAILURE =
      Pattern.compile(
          ": error: [\\w{}-]+: (?:expected string not found|excluded string found|is not on the|is on the same)");

  private FileCheckMessages() {}

  /** The first failure and its most telling note, each cut around its caret; empty if none. */
  public static List<String> firstDiagnostic(List<String> lines) {
    int first = 0;
    while (first < lines.size() && !FAILURE.matcher(lines.get(first)).find()) {
      first++;
    }
    if (!hasCaret(lines, first)) {
      return List.of();
    }
    List<String> kept = new ArrayList<>(lines.subList(first, first + 2));
    int best = -1;
    for (int at = first + 3; hasCaret(lines, at) && lines.get(at).contains(": note: "); at += 3) {
      best = best < 0 || lines.get(at).endsWith("possible intended match here") ? at : best;
    }
    if (best >= 0) {
      String source = lines.get(best + 1);
      String caret = lines.get(best + 2);
      int from = Math.min(source.length(), Math.max(0, caret.indexOf('^') - BEFORE_CARET));
      kept.add(lines.get(best));
      kept.add(Terminal.head(source.substring(from), WIDTH));
      kept.add(caret.substring(from, Math.min(caret.length(), from + WIDTH)));
    }
    return kept;
  }

  /** The directive of each failure, and each line of the input that its notes point at. */
  public static List<String> quotedLines(List<String> lines) {
    List<String> quoted = new ArrayList<>();
    for (int at = 0; at < lines.size(); at++) {
      String message = lines.get(at);
      boolean isNote = message.endsWith("intended match here") || message.endsWith("found here");
      if ((FAILURE.matcher(message).find() || isNote) && hasCaret(lines, at)) {
        quoted.add(lines.get(at + 1));
      }
    }
    return quoted;
  }

  /** The lines without the annotated dumps of the input. */
  public static List<String> withoutDumps(List<String> lines) {
    List<String> kept = new ArrayList<>();
    for (int at = 0; at < lines.size(); at++) {
      boolean opens = lines.get(at).equals("<<<<<<");
      int length = opens ? lines.subList(at, lines.size()).indexOf(">>>>>>") : -1;
      if (length < 0) {
        kept.add(lines.get(at));
      } else {
        at += length;
      }
    }
    return kept;
  }

  private static boolean hasCaret(List<String> lines, int message) {
    return message + 2 < lines.size() && lines.get(message + 2).strip().startsWith("^");
  }
}
