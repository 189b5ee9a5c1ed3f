package dev.jlit.filecheck.cli;

import org.jspecify.annotations.Nullable;

/** The options of the command line. {@code help.txt} describes them. */
enum Flag {
  H("h", Value.NONE),
  V("v", Value.BOOLEAN),
  VV("vv", Value.BOOLEAN),
  DEFINE("D", Value.JOINED),
  ALLOW_DAG_OVERLAP("allow-deprecated-dag-overlap", Value.BOOLEAN),
  ALLOW_EMPTY("allow-empty", Value.BOOLEAN),
  ALLOW_UNUSED_PREFIXES("allow-unused-prefixes", Value.BOOLEAN),
  CHECK_PREFIXES("check-prefixes", Value.REQUIRED),
  CHECK_PREFIX("check-prefix", Value.REQUIRED),
  COLOR("color", Value.BOOLEAN),
  COMMENT_PREFIXES("comment-prefixes", Value.REQUIRED),
  DUMP_INPUT("dump-input", Value.REQUIRED),
  DUMP_INPUT_CONTEXT("dump-input-context", Value.REQUIRED),
  DUMP_INPUT_FILTER("dump-input-filter", Value.REQUIRED),
  ENABLE_VAR_SCOPE("enable-var-scope", Value.BOOLEAN),
  EXPLAIN("explain", Value.BOOLEAN),
  IGNORE_CASE("ignore-case", Value.BOOLEAN),
  IMPLICIT_CHECK_NOT("implicit-check-not", Value.REQUIRED),
  INPUT_FILE("input-file", Value.REQUIRED),
  MATCH_FULL_LINES("match-full-lines", Value.BOOLEAN),
  STRICT_WHITESPACE("strict-whitespace", Value.BOOLEAN),
  HELP("help", Value.NONE),
  HELP_HIDDEN("help-hidden", Value.NONE),
  HELP_LIST("help-list", Value.NONE),
  HELP_LIST_HIDDEN("help-list-hidden", Value.NONE),
  VERSION("version", Value.NONE);

  /** How an option takes its value. */
  enum Value {
    /** It has none. */
    NONE,
    /** Optionally, after an equal sign. */
    BOOLEAN,
    /** After an equal sign, or as the next argument. */
    REQUIRED,
    /** Right after the name. */
    JOINED
  }

  private final String word;
  private final Value value;

  Flag(String word, Value value) {
    this.word = word;
    this.value = value;
  }

  static @Nullable Flag named(String word) {
    for (Flag flag : values()) {
      if (flag.word.equals(word)) {
        return flag;
      }
    }
    return null;
  }

  /** Its name without dashes. */
  String word() {
    return word;
  }

  Value value() {
    return value;
  }
}
