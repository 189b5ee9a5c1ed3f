package dev.jlit.filecheck.text;

import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Has spare cores rewrite a large text while one thread reads it. The text is cut into sections
 * that need nothing of each other. Each shrinks in its own place, and the gaps are closed last.
 */
final class ParallelCanonicalizer implements AutoCloseable {
  /** Large enough that waking a helper for each costs little. */
  private static final int SECTION_BYTES = 2 << 20;

  /** So many keep up with the thread that reads. */
  private static final int MAX_HELPERS = 3;

  private final byte[] text;
  private final int origin;
  private final boolean strictWhitespace;
  private final List<Helper> helpers = new ArrayList<>();
  private final List<Section> sections = new ArrayList<>();
  private int uncut;
  private int taken;
  private boolean complete;

  /** Continues the canonical text that fills the first {@code length} bytes of the array. */
  ParallelCanonicalizer(byte[] text, int length, boolean strictWhitespace) {
    this.text = text;
    this.origin = length;
    this.uncut = length;
    this.strictWhitespace = strictWhitespace;
  }

  void startHelpers() {
    int spareCores = Runtime.getRuntime().availableProcessors() - 1;
    while (helpers.size() < Math.min(spareCores, MAX_HELPERS)) {
      Helper helper = new Rewriter();
      helpers.add(helper);
      helper.offer();
    }
  }

  /** Says that the next bytes are in the array, right behind the earlier ones. */
  void arrived(int start, int end) {
    int cut = end;
    while (cut > start && Canonicalizer.mayMergeWithNext(text[cut - 1])) {
      cut--;
    }
    if (cut > start && cut - uncut >= SECTION_BYTES) {
      cutAt(cut);
      Section overdue = takeOverdue();
      if (overdue != null) {
        overdue.rewrite();
      }
    }
  }

  /** Takes the end of all that has arrived, and returns the length of the canonical text. */
  int finish(int end) throws InterruptedIOException {
    cutAt(end);
    expectNoMore();
    work();
    for (Helper helper : helpers) {
      helper.await();
    }
    int length = origin;
    for (Section section : sections) {
      length += section.moveTo(length);
    }
    return length;
  }

  /** Lets the helpers end, even if the text could not be read. */
  @Override
  public synchronized void close() {
    taken = sections.size();
    expectNoMore();
  }

  private synchronized void cutAt(int end) {
    sections.add(new Section(uncut, end));
    uncut = end;
    notifyAll();
  }

  private synchronized void expectNoMore() {
    complete = true;
    notifyAll();
  }

  private void work() throws InterruptedIOException {
    for (Section section = take(); section != null; section = take()) {
      section.rewrite();
    }
  }

  private synchronized @Nullable Section take() throws InterruptedIOException {
    try {
      while (taken == sections.size() && !complete) {
        wait();
      }
    } catch (InterruptedException e) {
      throw Helper.interruption();
    }
    return taken < sections.size() ? sections.get(taken++) : null;
  }

  /** Reading far ahead of the helpers would push the sections out of the processor's cache. */
  private synchronized @Nullable Section takeOverdue() {
    return sections.size() - taken > MAX_HELPERS ? sections.get(taken++) : null;
  }

  private final class Section {
    private final int start;
    private final int end;
    private final Canonicalizer canonical;
    private boolean rewritten;

    Section(int start, int end) {
      this.start = start;
      this.end = end;
      // Only the first may merge with what comes before it.
      this.canonical =
          new Canonicalizer(text, start == origin ? 0 : start, start, strictWhitespace);
    }

    void rewrite() {
      canonical.append(start, end);
      rewritten = true;
    }

    /** Returns its length. */
    int moveTo(int offset) {
      if (!rewritten) {
        throw new IllegalStateException("a thread died while it rewrote the input");
      }
      int length = canonical.length() - start;
      if (offset != start) {
        System.arraycopy(text, start, text, offset, length);
      }
      return length;
    }
  }

  private final class Rewriter extends Helper {
    @Override
    void help() throws InterruptedIOException {
      work();
    }
  }
}
