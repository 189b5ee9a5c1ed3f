package dev.jlit.runner.os.warm;

import dev.jlit.runner.os.process.Layouts;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The holders of one {@link ToolKey}, each with a layout of its own. Guarded by its owner. */
final class HolderPool {
  /** After so many commands a holder is replaced, so that no layout decides a whole run. */
  static final int COMMANDS_PER_HOLDER = 256;

  private static final int MAX_SIZE = 8;

  /** Loading costs about two cold starts, so a command must have come this often before. */
  private static final int STARTS_BEFORE_HOLDING = 2;

  /** With this many workers waiting for each of its holders, a tool gets another. */
  private static final int BUSY_BACKLOG = 3;

  /** The oldest comes first. */
  private final List<Holder> holders = new ArrayList<>();

  /** It serves on until the newest holder has loaded. */
  private @Nullable Holder outgoing;

  private int unservedStarts;
  private int losses;
  private @Nullable MustStartCold refusal;

  /** Whether its holders, which all load alike, also serve the commands of another key. */
  boolean suits(ToolKey other) {
    return !holders.isEmpty() && holders.get(0).suits(other);
  }

  /** Whether the test has ruled out the layout of any holder. */
  boolean isKnownTo(Layouts layouts) {
    for (Holder holder : holders) {
      if (!layouts.allows(holder.number())) {
        return true;
      }
    }
    return false;
  }

  /** The least busy holder that is ready and that the test may use; among equals, any. */
  @Nullable Holder choose(Layouts layouts) {
    Holder best = null;
    int first = ThreadLocalRandom.current().nextInt(Math.max(1, holders.size()));
    for (int i = 0; i < holders.size(); i++) {
      Holder holder = holders.get((first + i) % holders.size());
      if (holder.isReady()
          && layouts.allows(holder.number())
          && (best == null || holder.backlog() < best.backlog())) {
        best = holder;
      }
    }
    return best;
  }

  /** Throws the reason for which a load has failed, unless an earlier holder still serves. */
  void requireUnrefused() throws MustStartCold {
    if (refusal != null && holders.isEmpty()) {
      throw refusal;
    }
  }

  /** Whether a load may begin: there is one at a time, and none after a refusal. */
  boolean mayLoad() {
    return refusal == null && outgoing == null && !isLoading();
  }

  /**
   * Counts a start, and says whether another holder would pay. Each holder that the tool has or has
   * lost doubles the cold starts that this takes, so that loading cannot thrash. A second holder
   * comes soonest, since most suites have a test that rules the first one out.
   */
  boolean deservesAnother(@Nullable Holder chosen, int extraStarts) {
    if (holders.size() >= MAX_SIZE) {
      return false;
    } else if (chosen != null) {
      return chosen.backlog() >= BUSY_BACKLOG;
    }
    int doublings = Math.min(holders.size() + losses, 16);
    int bar = holders.isEmpty() ? STARTS_BEFORE_HOLDING << doublings : (1 << doublings) - 1;
    return unservedStarts++ >= bar + extraStarts;
  }

  void add(Holder holder) {
    unservedStarts = 0;
    holders.add(holder);
  }

  void replace(Holder old, Holder successor) {
    outgoing = old;
    holders.add(successor);
  }

  int size() {
    return holders.size();
  }

  void closeOldest() {
    holders.remove(0).close();
  }

  private boolean isLoading() {
    return !holders.isEmpty() && holders.get(holders.size() - 1).isLoading();
  }

  /** Forgets the holders that have ended, and ends one whose successor has loaded. */
  void dropEnded() {
    if (outgoing != null && !isLoading()) {
      holders.remove(outgoing);
      outgoing.closeWhenIdle();
      outgoing = null;
    }
    for (int i = holders.size() - 1; i >= 0; i--) {
      if (holders.get(i).isClosed()) {
        MustStartCold cause = holders.remove(i).refusal();
        refusal = cause == null ? refusal : cause;
        losses++;
      }
    }
  }
}
