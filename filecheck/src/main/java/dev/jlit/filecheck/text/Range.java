package dev.jlit.filecheck.text;

/** The bytes of a {@link Source} from {@code start} up to, but not including, {@code end}. */
public record Range(int start, int end) {
  /** The empty range at an offset. */
  public static Range at(int offset) {
    return new Range(offset, offset);
  }

  public boolean isEmpty() {
    return start == end;
  }
}
