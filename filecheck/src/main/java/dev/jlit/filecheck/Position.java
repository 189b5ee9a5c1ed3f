package dev.jlit.filecheck;

/**
 * A place in a text.
 *
 * @param line counted from 1
 * @param column counted from 1, in {@code char}s of the line decoded as UTF-8
 */
public record Position(int line, int column) {}
