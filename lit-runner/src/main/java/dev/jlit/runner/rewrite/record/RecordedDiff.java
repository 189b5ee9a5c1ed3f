package dev.jlit.runner.rewrite.record;

/** One call of diff on two files, of which one may be standard input or missing. */
public record RecordedDiff(CallSite site, Operand left, Operand right, boolean passed) {}
