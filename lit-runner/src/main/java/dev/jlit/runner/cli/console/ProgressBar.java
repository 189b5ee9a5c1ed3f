package dev.jlit.runner.cli.console;

import java.io.PrintStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.function.BiConsumer;
import org.fusesource.jansi.Ansi;

/** One line at the foot of the terminal: how far the run is, and how long it may still take. */
public final class ProgressBar {
  private static final int WIDTH = 24;

  private final int total;
  private final double redrawSeconds;
  private final PrintStream out;
  private final long start = System.nanoTime();
  private long drawnAt;
  private boolean visible;
  private int failures;

  ProgressBar(int total, double redrawSeconds, PrintStream out) {
    this.redrawSeconds = redrawSeconds;
    this.total = total;
    this.out = out;
    update(0, false);
  }

  /** Takes how much is done, and of how much. A bar starts at 0, and goes when all is done. */
  public static BiConsumer<Integer, Integer> forPasses(PrintStream out) {
    Deque<ProgressBar> shown = new ArrayDeque<>();
    return (done, total) -> {
      if (shown.isEmpty()) {
        shown.push(new ProgressBar(total, 0, out));
      }
      shown.element().update(done, false);
      if (done >= total) {
        shown.pop().erase();
      }
      out.flush();
    };
  }

  void update(int done, boolean failed) {
    failures += failed ? 1 : 0;
    long now = System.nanoTime();
    if (!visible || (now - drawnAt) / 1e9 >= redrawSeconds) {
      erase();
      out.print(text(done, total, failures, (now - start) / 1e9));
      visible = true;
      drawnAt = now;
    }
  }

  static String text(int done, int total, int failures, double elapsedSeconds) {
    int filled = (int) ((long) WIDTH * done / Math.max(total, 1));
    String text = "[" + "=".repeat(filled) + " ".repeat(WIDTH - filled) + "] " + done + "/" + total;
    if (failures > 0) {
      text += ", " + failures + " failed";
    }
    if (done > 0) {
      long left = Math.round(elapsedSeconds / done * (total - done));
      text += String.format(Locale.ROOT, ", about %d:%02d left", left / 60, left % 60);
    }
    return text;
  }

  void erase() {
    if (visible) {
      out.print(Ansi.ansi().a('\r').eraseLine());
      visible = false;
    }
  }
}
