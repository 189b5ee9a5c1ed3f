package dev.jlit.runner.shell.bash;

import dev.jlit.runner.os.process.Capture;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/** Cuts one of bash's output streams at the marks that its script prints before each RUN line. */
final class LineSplitter extends OutputStream {
  /** A format for printf. Its argument is the status of the line before. */
  static final String MARK_FORMAT = "\\001jlit-line:%03d";

  private static final String MARK = "\001jlit-line:";
  private static final int MARK_BYTES = MARK.length() + 3;

  private final List<Capture> parts = new ArrayList<>();
  private final boolean whole;
  private final List<Integer> statuses = new ArrayList<>();
  private final byte[] held = new byte[MARK_BYTES];
  private int heldCount;
  private boolean marked;

  /** With {@code whole}, the middle of long output is kept too. */
  LineSplitter(boolean whole) {
    this.whole = whole;
    addPart();
  }

  private void addPart() {
    Capture part = new Capture();
    if (whole) {
      part.keepWhole();
    }
    parts.add(part);
  }

  /** How many lines have begun. Output before the first, such as a syntax error, counts for it. */
  int lines() {
    return parts.size();
  }

  String text(int index) {
    return index < parts.size() ? parts.get(index).text() : "";
  }

  /** The status of a line that another has followed. */
  int status(int index) {
    return statuses.get(index);
  }

  @Override
  public void write(int b) {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    int end = offset + length;
    int at = offset;
    while (at < end) {
      if (continuesMark(bytes[at])) {
        held[heldCount++] = bytes[at++];
        if (heldCount == MARK_BYTES) {
          beginLine();
        }
      } else if (heldCount > 0) {
        close();
      } else {
        int start = at;
        while (at < end && bytes[at] != MARK.charAt(0)) {
          at++;
        }
        parts.get(parts.size() - 1).write(bytes, start, at - start);
      }
    }
  }

  /** Passes on what looked like the start of a mark. */
  @Override
  public void close() {
    parts.get(parts.size() - 1).write(held, 0, heldCount);
    heldCount = 0;
  }

  private boolean continuesMark(byte b) {
    return heldCount < MARK.length() ? b == MARK.charAt(heldCount) : b >= '0' && b <= '9';
  }

  private void beginLine() {
    if (marked) {
      int status = 0;
      for (int i = MARK.length(); i < MARK_BYTES; i++) {
        status = status * 10 + held[i] - '0';
      }
      statuses.add(status);
      addPart();
    }
    marked = true;
    heldCount = 0;
  }
}
