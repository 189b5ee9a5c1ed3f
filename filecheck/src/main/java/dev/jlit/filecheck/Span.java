package dev.jlit.filecheck;

/**
 * A part of the input as the matcher saw it, where a run of blanks is one space unless whitespace
 * is strict.
 *
 * @param start its first character
 * @param end just past its last character
 */
public record Span(Position start, Position end) {}
