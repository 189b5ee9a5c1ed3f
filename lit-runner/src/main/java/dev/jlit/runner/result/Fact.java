package dev.jlit.runner.result;

import static dev.jlit.runner.util.Fields.required;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One thing that is known of a failure. It holds the test's and the tools' words, with their noise
 * masked, and none of jlit's.
 *
 * @param of the program or the directive that it is about
 * @param label the pattern of the label that the directive stands under
 * @param copy from 2, for a directive with the same text as an earlier one under its label
 * @param expected the directive's words that the fact is about
 * @param found what the tools gave
 * @param varying the same fact with a mark for each word that differed in a second run
 */
public record Fact(
    Kind kind,
    @Nullable String of,
    @Nullable String label,
    @Nullable Integer copy,
    @Nullable String expected,
    @Nullable String found,
    @Nullable Fact varying) {

  /** Stored files hold these names. */
  public enum Kind {
    /** Which of the line's pipelines failed, if not the first. */
    PIPELINE,
    /** The status of a program, or of the whole line. */
    STATUS,
    /** The class of what a Java command threw. */
    THROWN,
    /** The signal that a shell says has ended its child. */
    SIGNAL,
    TIMEOUT,
    /** An error message. */
    ERROR,
    /** A line of a program that named no error, or one that {@code diff} found changed. */
    OUTPUT,
    /** FileCheck's input was empty. */
    NO_INPUT,
    /** Other words stand in the place of some of a directive's. */
    REPLACED,
    /** The input lacks some of a directive's words. */
    ABSENT,
    /** The input has words amid a directive's. */
    EXTRA,
    /** Some of a directive's words are elsewhere on the line. */
    MOVED,
    /** A negative directive matched. */
    FORBIDDEN,
    /** How often a directive with a count matched. */
    TOO_FEW,
    /** A directive matched on another line than it demands. */
    WRONG_LINE,
    /** A directive matches outside the range that is left for it. */
    ELSEWHERE,
    /** A directive's variable or expression has no value. */
    UNDEFINED,
    /** Nothing where a directive was sought is like it. */
    UNMATCHED,
    /** A line that stands where such a directive, or one on the wrong line, was sought. */
    INPUT,
    /** The checksum of the input past what is kept, if a directive was sought there. */
    LONG_INPUT
  }

  public Fact {
    required(kind, "kind");
  }

  public static Fact of(Kind kind, @Nullable String found) {
    return of(kind, null, found);
  }

  public static Fact of(Kind kind, @Nullable String subject, @Nullable String found) {
    return new Fact(kind, subject, null, null, null, found, null);
  }

  /** One of the same kind and subject with other words. */
  public Fact withWords(@Nullable String newExpected, @Nullable String newFound) {
    return new Fact(kind, of, label, copy, newExpected, newFound, null);
  }

  public Fact withVarying(@Nullable Fact value) {
    return new Fact(kind, of, label, copy, expected, found, value);
  }

  /** How many characters its words have. */
  public int length() {
    return Objects.toString(of, "").length()
        + Objects.toString(expected, "").length()
        + Objects.toString(found, "").length();
  }
}
