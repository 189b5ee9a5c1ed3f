package dev.jlit.filecheck.report;

/**
 * A mark under the input dump's text. It takes one row under each line that it touches.
 *
 * @param order its place among all annotations, which is also the order of rows under one line
 * @param label such as {@code check:12'0}
 * @param lead the first character of the mark, which goes on in tildes
 * @param note the text after the mark on its first line
 * @param startColumn counted from 0
 * @param endColumn just past the mark on its last line, or {@link #WHOLE_LINE}
 */
record Annotation(
    int order,
    String label,
    Marker marker,
    char lead,
    String note,
    int firstLine,
    int startColumn,
    int lastLine,
    int endColumn)
    implements Comparable<Annotation> {

  static final int WHOLE_LINE = Integer.MAX_VALUE;

  int startOn(int line) {
    return line == firstLine ? startColumn : 0;
  }

  int endOn(int line) {
    return line == lastLine ? endColumn : WHOLE_LINE;
  }

  @Override
  public int compareTo(Annotation other) {
    return firstLine != other.firstLine ? firstLine - other.firstLine : order - other.order;
  }
}
