package dev.jlit.runner.suite.script;

/** The words that make a line of a test file a directive. */
public enum Keyword {
  RUN("RUN:"),
  DEFINE("DEFINE:"),
  REDEFINE("REDEFINE:"),
  REQUIRES("REQUIRES:"),
  UNSUPPORTED("UNSUPPORTED:"),
  XFAIL("XFAIL:"),
  ALLOW_RETRIES("ALLOW_RETRIES:"),
  END("END.");

  private final String spelling;

  Keyword(String spelling) {
    this.spelling = spelling;
  }

  public String spelling() {
    return spelling;
  }
}
