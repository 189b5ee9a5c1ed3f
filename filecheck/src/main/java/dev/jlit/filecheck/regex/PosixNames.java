package dev.jlit.filecheck.regex;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The names that POSIX gives to classes and to single bytes in the C locale. */
final class PosixNames {
  /** The names of the bytes that are not letters, in ASCII order. A slash joins synonyms. */
  private static final String BYTE_NAMES =
      """
      NUL SOH STX ETX EOT ENQ ACK BEL/alert BS/backspace HT/tab LF/newline VT/vertical-tab \
      FF/form-feed CR/carriage-return SO SI DLE DC1 DC2 DC3 DC4 NAK SYN ETB CAN EM SUB ESC \
      IS4/FS IS3/GS IS2/RS IS1/US space exclamation-mark quotation-mark number-sign dollar-sign \
      percent-sign ampersand apostrophe left-parenthesis right-parenthesis asterisk plus-sign \
      comma hyphen/hyphen-minus period/full-stop slash/solidus zero one two three four five six \
      seven eight nine colon semicolon less-than-sign equals-sign greater-than-sign \
      question-mark commercial-at left-square-bracket backslash/reverse-solidus \
      right-square-bracket circumflex/circumflex-accent underscore/low-line grave-accent \
      left-brace/left-curly-bracket vertical-line right-brace/right-curly-bracket tilde DEL\
      """;

  private PosixNames() {}

  /** The first and last byte of each range in the class, or null if there is no such class. */
  static @Nullable String classRanges(String name) {
    return switch (name) {
      case "alnum" -> "09AZaz";
      case "alpha" -> "AZaz";
      case "blank" -> "\t\t  ";
      case "cntrl" -> "\1\37\177\177"; // LLVM leaves out NUL.
      case "digit" -> "09";
      case "graph" -> "!~";
      case "lower" -> "az";
      case "print" -> " ~";
      case "punct" -> "!/:@[`{~";
      case "space" -> "\t\r  ";
      case "upper" -> "AZ";
      case "xdigit" -> "09AFaf";
      default -> null;
    };
  }

  /** The byte with this name, or -1. */
  static int namedByte(String name) {
    int b = 0;
    for (String synonyms : BYTE_NAMES.split(" ", -1)) {
      while (Bytes.isLetter(b)) {
        b++;
      }
      if (List.of(synonyms.split("/", -1)).contains(name)) {
        return b;
      }
      b++;
    }
    return -1;
  }
}
