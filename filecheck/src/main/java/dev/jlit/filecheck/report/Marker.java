package dev.jlit.filecheck.report;

/** How the input dump marks each outcome of a search, and a possible intended match. */
enum Marker {
  MATCHED('^', Style.GREEN, ""),
  DISCARDED('!', Style.CYAN, "discard: overlaps earlier match"),
  ABSENT('X', Style.GREEN, ""),
  WRONG_LINE('!', Style.RED, "error: match on wrong line"),
  FORBIDDEN('!', Style.RED, "error: no match expected"),
  MISSING('X', Style.RED, "error: no match found"),
  INVALID('X', Style.RED, "error: match failed for invalid pattern"),
  INTENDED('?', Style.MAGENTA, "possible intended match");

  private final char lead;
  private final Style style;
  private final String note;

  Marker(char lead, Style style, String note) {
    this.lead = lead;
    this.style = style;
    this.note = note;
  }

  char lead() {
    return lead;
  }

  Style style() {
    return style;
  }

  String note() {
    return note;
  }

  /** Whether the dump's error filter selects it. */
  boolean isError() {
    return this != MATCHED && this != DISCARDED && this != ABSENT;
  }
}
