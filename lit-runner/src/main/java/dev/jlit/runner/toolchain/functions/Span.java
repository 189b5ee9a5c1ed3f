package dev.jlit.runner.toolchain.functions;

/** Some lines of an output, by their indexes. The end is not among them. */
public record Span(int start, int end) {
  public static Span line(int index) {
    return new Span(index, index + 1);
  }
}
