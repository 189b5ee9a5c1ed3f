package dev.jlit.filecheck.explain;

import dev.jlit.filecheck.explain.Comparison.Piece;
import dev.jlit.filecheck.explain.Comparison.Verdict;
import dev.jlit.filecheck.explain.Explanation.Quote;
import java.util.ArrayList;
import java.util.List;

/** Lays an explanation out in rows that fit a terminal, with carets under what differs. */
final class Layout {
  private static final int CONTEXT = 24;
  private static final int SHORTEST_PIECE = 12;
  private static final int NARROWEST = 60;

  private final List<String> rows = new ArrayList<>();
  private final int labelWidth;
  private final int room;

  private Layout(Explanation explanation, int width) {
    int widest = explanation.closest() == null ? 0 : explanation.closest().line();
    for (Quote quote : explanation.quotes()) {
      widest = Math.max(widest, quote.line());
    }
    labelWidth = Math.max("  expected: ".length(), ("  input " + widest + ": ").length());
    room = Math.max(NARROWEST, width) - labelWidth;
  }

  static List<String> rows(Explanation explanation, String checkFile, int width) {
    Layout layout = new Layout(explanation, width);
    layout.add(explanation, checkFile);
    return layout.rows;
  }

  private void add(Explanation explanation, String checkFile) {
    String heading =
        explanation.line() == 0
            ? "--implicit-check-not"
            : checkFile + ":" + explanation.line() + ": " + explanation.directive();
    rows.add(Terminal.harmless(heading + ": " + explanation.summary()));
    Comparison closest = explanation.closest();
    if (!explanation.pattern().isEmpty() && (closest == null || hasValues(closest))) {
      row("check", Terminal.fit(Terminal.harmless(explanation.pattern()), room));
    }
    if (closest != null) {
      addComparison(closest);
    }
    for (Quote quote : explanation.quotes()) {
      addQuote(quote);
    }
    for (String note : explanation.notes()) {
      row("note", Terminal.fit(Terminal.harmless(note), room));
    }
  }

  private static boolean hasValues(Comparison comparison) {
    for (Piece piece : comparison.pieces()) {
      if (piece.verdict() != Verdict.SAME && !piece.written().equals(piece.expected())) {
        return true;
      }
    }
    return false;
  }

  private void addComparison(Comparison comparison) {
    List<Piece> pieces = comparison.narrowed();
    // No piece is wider than this, however wide the terminal is.
    int limit = Math.min(room, 400);
    while (limit > SHORTEST_PIECE
        && Math.max(side(pieces, true, limit).width(), side(pieces, false, limit).width())
            > room - 2 * Terminal.GAP.length()) {
      limit--;
    }
    Marked expected = side(pieces, true, limit);
    Marked actual = side(pieces, false, limit);
    int spare = room - Math.max(expected.width(), actual.width());
    String shown = actual.text().toString();
    String before =
        shown.startsWith(Terminal.GAP)
            ? ""
            : before(comparison.before(), Math.min(CONTEXT, spare / 2));
    String after =
        shown.endsWith(Terminal.GAP)
            ? ""
            : after(comparison.after(), room - before.length() - actual.width());
    marked("expected", " ".repeat(before.length()), expected, "");
    marked("input " + comparison.line(), before, actual, after);
  }

  /** One side of a comparison, with each piece cut to a limit. */
  private static Marked side(List<Piece> pieces, boolean expected, int limit) {
    Marked side = new Marked(new StringBuilder(), new StringBuilder());
    for (int i = 0; i < pieces.size(); i++) {
      Piece piece = pieces.get(i);
      boolean same = piece.verdict() == Verdict.SAME;
      String text =
          Terminal.harmless(!expected ? piece.actual() : same ? piece.written() : piece.expected());
      if (same && i == 0) {
        side.add(Terminal.tail(text, limit), false);
      } else if (same && i == pieces.size() - 1) {
        side.add(Terminal.head(text, limit), false);
      } else {
        side.add(Terminal.fit(text, same ? limit : limit + 2 * SHORTEST_PIECE), !same);
      }
    }
    return side;
  }

  private void addQuote(Quote quote) {
    Marked text = new Marked(new StringBuilder(), new StringBuilder());
    text.add(Terminal.fit(Terminal.harmless(quote.marked()), room - CONTEXT), true);
    int spare = room - text.width();
    String before =
        before(
            quote.before(),
            Math.max(spare / 3, quote.marked().isEmpty() ? 0 : spare - quote.after().length()));
    marked("input " + quote.line(), before, text, after(quote.after(), spare - before.length()));
  }

  /** The end of a text, from the start of an argument if one is in reach. */
  private static String before(String context, int width) {
    String text = Terminal.harmless(context);
    if (text.length() <= width) {
      return text.isBlank() ? "" : text.stripLeading();
    }
    String cut = Terminal.tail(text, width);
    int blank = cut.indexOf(' ');
    return blank < 0 ? cut : Terminal.GAP + cut.substring(blank);
  }

  private static String after(String context, int width) {
    String text = Terminal.harmless(context);
    if (text.length() <= width) {
      return text;
    }
    String cut = Terminal.head(text, width);
    int blank = cut.lastIndexOf(' ');
    return blank < 0 || cut.length() - blank > CONTEXT
        ? cut
        : cut.substring(0, blank + 1) + Terminal.GAP;
  }

  private void marked(String label, String before, Marked middle, String after) {
    row(label, Terminal.head(before + middle.text() + after, room));
    String carets = " ".repeat(before.length()) + middle.carets();
    carets = carets.substring(0, Math.min(room, carets.length()));
    if (!carets.isBlank()) {
      rows.add((" ".repeat(labelWidth) + carets).stripTrailing());
    }
  }

  private void row(String label, String text) {
    String lead = "  " + label + ":";
    rows.add((lead + " ".repeat(labelWidth - lead.length()) + text).stripTrailing());
  }

  /** A text, and the row that goes under it. */
  private record Marked(StringBuilder text, StringBuilder carets) {
    void add(String more, boolean differs) {
      text.append(more);
      carets.append((differs ? "^" : " ").repeat(more.codePointCount(0, more.length())));
    }

    int width() {
      return text.length();
    }
  }
}
