package dev.jlit.filecheck.report;

/** The terminal styles of LLVM's diagnostics. */
enum Style {
  PLAIN("0"),
  BOLD("1"),
  GREY("0;1;30"),
  RED("0;1;31"),
  GREEN("0;1;32"),
  BLUE("0;1;34"),
  MAGENTA("0;1;35"),
  CYAN("0;1;36"),
  ON_CYAN("0;1;46");

  private final String escape;

  Style(String code) {
    this.escape = "\u001b[" + code + "m";
  }

  String escape() {
    return escape;
  }
}
